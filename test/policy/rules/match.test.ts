import { symlinkSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { analyse } from '../../../src/analysis/analyse.ts'
import { createConfigSource } from '../../../src/config/source.ts'
import { Places } from '../../../src/machine/places.ts'
import { hitsOf, matchUserRules } from '../../../src/policy/rules/match.ts'
import { Scene } from '../../../src/policy/rules/scene.ts'
import { judgeIn, useWorld } from '../../support/judge.ts'
import { put } from '../../support/world.ts'

const { world } = useWorld()
put(world.workspace, {
  'private/plan.md': 'x',
  'certs/site.pem': 'x',
  'app/[id]/page.ts': 'x',
  'package.json': JSON.stringify({ scripts: { deploy: 'git push origin $TARGET', wipe: 'rm -r ~/Documents' } }),
})
symlinkSync(`${world.workspace}/private`, `${world.workspace}/link`)
const tool = (name, args) => ({ tool: name, args })
const pwsh = (command) => tool('pwsh', { command })

async function sorted(config, calls, matches, more?) {
  const judge = judgeIn(world, config)
  expect(createConfigSource(config, world.machine).current().problems).toEqual([])
  const verdicts = await Promise.all(calls.map((call) => judge(call, more)))
  return calls.filter((_call, at) => matches(verdicts[at]))
}

const DENIES = [
  [
    { command: 'git push' },
    [
      'git push',
      'ls; git -C . push origin dev',
      '/usr/bin/git push',
      'sudo -u a git push',
      'bash -c "git push"',
      'G=git; $G push',
      'npm run deploy',
    ],
    ['git stash push', 'git commit -m push', 'echo git push', 'git status'],
  ],
  [{ command: 'sudo' }, ['sudo ls', 'timeout 5 sudo ls'], ['ls sudo']],
  [{ command: 'git push --force' }, ['git push origin dev --force'], ['git push origin my--force', 'git push; ls --force']],
  [{ command: 'rm -rf' }, ['rm -fr dist', 'rm -r -f dist', 'rm -rfv dist'], ['rm -f dist/app.js']],
  [{ command: 'rm#recursive' }, ['rm -R dist', 'rm --recursive dist'], ['rm --force dist/app.js']],
  [{ command: 'rm#force' }, ['rm -rf dist', 'rm --force a'], ['rm -r dist']],
  [{ command: 'Remove-Item -Recurse' }, [pwsh('remove-item dist -recurse'), pwsh('rm -r dist')], [pwsh('Remove-Item -Force a')]],
  [{ command: 'rm' }, [pwsh('RM a')], [pwsh('ls a')]],
  [{ command: 'ship release' }, ['ship --env prod release', 'SHIP release now'], ['ship logs release']],
  [{ command: 'ship -n prod' }, ['ship logs -n prod'], ['ship logs -n dev']],
  [{ command: 'npm test*' }, ['npm test', 'npm test:unit'], ['npm ci']],
  [{ command: ['git', '!git status'] }, ['git log'], ['git status -s', 'ls']],
  [{ command: 'grep' }, ['grep a README.md'], [tool('grep', { pattern: 'a', path: 'README.md' })]],
  [{ command: 'find', args: '-delete' }, ['find dist -delete'], ['find . ; echo -delete']],
  [
    { args: ['*.lock', '!--dry-run'] },
    ['touch a.lock', 'echo > a.lock', tool('read', { file_path: 'a.lock' })],
    ['ship a.lock --dry-run'],
  ],
  [
    { tools: ['web_search', 'mcp__*', 'todo_write'] },
    [tool('web_search', {}), tool('mcp__a__b', {}), tool('todo_write', {})],
    ['ls'],
  ],
  [
    { paths: 'private/**' },
    [
      'cat private/plan.md',
      'cd src && cat ../PRIVATE/x',
      'cat link/plan.md',
      'cat priv*/*',
      'grep -r x .',
      'ship private/plan.md',
      tool('read', { file_path: 'src/../private/plan.md' }),
    ],
    ['cat src/private/a', 'grep -r x src', 'find . -name a', 'echo private/plan.md'],
  ],
  [{ paths: 'private' }, ['cat private/plan.md'], ['cat private2']],
  [{ paths: 'missing/**' }, ['cat missing/a'], ['grep -r x .']],
  [{ paths: 'certs/site.pem' }, ['grep -r x .', 'rm -r certs'], ['grep -r --include=*.ts x .']],
  [{ paths: '**/*.{pem,key}' }, ['cat certs/*', 'cat a.key', 'grep -r x certs'], ['cat src/*']],
  [{ paths: 'app/[id]/**' }, ["cat 'app/[id]/page.ts'"], ['cat app/x/page.ts']],
  [
    { paths: ['src/**', '!src/vendor/**'], tools: 'write' },
    [tool('write', { file_path: 'src/a' })],
    [tool('write', { file_path: 'src/vendor/a' }), 'cat src/a'],
  ],
  [{ paths: '~/Documents' }, ['cat ~/Documents/taxes.txt', 'ls ../../Documents'], ['cat Documents/a']],
  [
    { params: { command: ['*--force*', '!*--dry-run*'] } },
    ['ship --force', 'ship --force; echo --dry-run'],
    ['ship --force --dry-run', 'ship'],
  ],
  [{ params: { command: '*AWS_SECRET*' } }, ['ls\n# AWS_SECRET\nls'], ['ls']],
  [
    { params: { 'a.b': 'true', c: [] } },
    [tool('x', { a: { b: true }, c: 0 })],
    [tool('x', { a: { b: true } }), tool('x', { a: { b: 1 }, c: 0 })],
  ],
  [{ params: { mode: '!safe' } }, [tool('x', { mode: 'fast' })], [tool('x', { mode: 'safe' }), tool('x', {})]],
  [{ tools: 'bash', absent: 'timeoutMs' }, ['ls'], [tool('bash', { command: 'ls', timeoutMs: 5 })]],
  [{ argv: { pipeline: 'cat*|wc*' } }, ['cat a | wc -l', 'cd src && cat a | sort | wc'], ['cat a', 'wc a | cat']],
  [{ argv: { pipeline: 'git commit*"a b"*' } }, ["git commit -m 'a b'"], ['git commit -m a']],
  [
    { network: { domains: ['example.invalid', '!docs.example.invalid'] } },
    ['curl https://API.example.invalid./x', tool('web_fetch', { url: 'http://example.invalid' })],
    ['curl https://notexample.invalid', 'curl https://docs.example.invalid', 'echo https://example.invalid'],
  ],
  [{ network: { domains: '*.b.invalid' } }, ['curl http://a.b.invalid'], ['curl http://b.invalid']],
  [
    { network: { ips: ['192.0.2.0/24', '2001:db8::1'] } },
    ['curl http://192.0.2.7', 'curl http://3221225991', 'curl "http://[::ffff:192.0.2.7]"', 'curl "http://[2001:DB8:0::1]"'],
    ['curl http://198.51.100.1'],
  ],
  [
    { network: { ports: [80, '8000-9000'], schemes: 'http' } },
    ['curl http://a.invalid', 'curl http://a.invalid:8080'],
    ['curl https://a.invalid:8080', 'curl http://a.invalid:7'],
  ],
  [
    { command: 'git push', branch: { shared: true } },
    ['git push', 'git push origin HEAD:release'],
    ['git push origin dev', 'git checkout main'],
  ],
  [
    { branch: { target: 'rel/*', remote: 'up*' } },
    ['git push upstream rel/1'],
    ['git push origin rel/1', 'git push upstream dev'],
  ],
  [{ command: 'ls', when: { platform: process.platform, env: { HOME: world.home } } }, ['ls'], ['pwd']],
  [{ command: 'ls', when: { env: { CI_NAME: 'x' } } }, [], ['ls']],
  [{ command: 'ls', enabled: false }, [], ['ls']],
  [{}, ['ls', tool('todo_write', {})], []],
]

const ALLOWS = [
  [
    { command: 'ship' },
    ['ship', 'cd src && ship a | wc', 'timeout 5 ship', 'ship > log.txt'],
    [
      'ship; git push',
      'sudo ship',
      'ship $(cat a)',
      'ship > ~/new.txt',
      'ship >> .git/hooks/pre-commit',
      'ls | xargs ship',
      '/opt/other/ship',
      'LD_PRELOAD=./a.so ship',
      'env LD_PRELOAD=./a.so ship',
    ],
  ],
  [{ command: 'sudo ship' }, ['sudo ship a', 'sudo -u a ship'], ['sudo git push', 'doas ship']],
  [{ command: 'env' }, [], ['env git push']],
  [
    { command: 'git push origin' },
    ['git push origin dev', 'git -C . push origin dev'],
    ['git push other dev', 'git -c core.sshCommand=x push origin dev', 'git push origin dev --force'],
  ],
  [{ command: ['git push', '!git push --tags'] }, ['git push origin dev'], ['git push origin --tags']],
  [{ command: 'npm run' }, ['npm run deploy'], ['npm run wipe']],
  [{ command: ['bash', 'find'] }, [], ['bash -c "git push"', 'find . -exec ship {} +']],
  [{ command: 'bash -c "git push"' }, ['bash -c "git push"'], ['bash -c "git push; ship"']],
  [{ command: 'ship out/*' }, ['ship out/a'], ['ship out/../a']],
  [{ params: { command: 'ship*' } }, ['ship a'], ['ship a; git push']],
  [{ params: { command: 'ship; git push' } }, ['ship; git push'], ['git push']],
  [{ argv: { pipeline: 'ship*|sail*' } }, ['ship a | sail'], ['ship a', 'ship | git push | sail', 'sudo ship | sail']],
  [
    { paths: '~/notes/**' },
    ['touch ~/notes/a', 'cp README.md ~/notes/a', tool('write', { file_path: `${world.home}/notes/a` })],
    ['touch ~/notes/a ~/b', 'touch ~/notes/../b', 'ship ~/notes/a'],
  ],
  [
    { network: { domains: 'a.invalid' } },
    ['curl https://a.invalid/x', tool('web_fetch', { url: 'https://a.invalid' })],
    [
      'curl https://a.invalid https://b.invalid',
      'ship https://a.invalid',
      'curl -d x https://a.invalid',
      'ssh a.invalid ship',
      'curl -o ~/x https://a.invalid',
    ],
  ],
  [{ command: 'curl', network: { domains: 'a.invalid' } }, ['curl -d x https://a.invalid'], ['curl -d x https://b.invalid']],
  [{ branch: { target: 'feature/*' } }, ['git push origin feature/a'], ['git push origin feature/a dev']],
  [{ tools: 'mcp__db__*' }, [tool('mcp__db__list', {})], [tool('mcp__fs__list', {})]],
  [{}, ['sudo ship $X'], ['cat ~/.ssh/id_ed25519', 'rm -r ~/Documents']],
]

const hasOwnRule = ({ findings }) => findings.some(({ source }) => source === 'rule')

test.each(DENIES)('the deny rule %j finds what it names, and nothing else', async (rule, found, others) => {
  expect(await sorted({ rules: { deny: [rule] } }, [...found, ...others], hasOwnRule)).toEqual(found)
})

test.each(ALLOWS)('the allow rule %j covers only what it can see', async (rule, covered, others) => {
  expect(await sorted({ rules: { allow: [rule] } }, [...covered, ...others], ({ decision }) => decision === 'allow')).toEqual(
    covered,
  )
})

test('the index finds every rule that trying each one would find', async () => {
  const rules = {
    deny: DENIES.map(([rule]) => rule).filter(({ enabled, when }) => !when && enabled !== false),
    allow: ALLOWS.map(([rule]) => rule),
  }
  const settings = createConfigSource({ rules }, world.machine).current()
  const places = new Places(world.machine, world.workspace, world.dshHome)
  const lines = [...DENIES, ...ALLOWS]
    .flatMap(([, some, others]) => [...some, ...others])
    .filter((call) => typeof call === 'string')
  const property = fc.asyncProperty(fc.array(fc.constantFrom(...lines), { minLength: 1, maxLength: 3 }), async (parts) => {
    const call = { ...tool('bash', { command: parts.join('\n') }), cwd: world.workspace }
    const analysis = await analyse(call, { places })
    const tried = settings.documents[0].rules.flatMap((rule) =>
      hitsOf(rule, new Scene(call, analysis, places), [...analysis.statements.keys()]).map(
        ({ statement }) => `${rule.place} ${statement}`,
      ),
    )
    expect(
      matchUserRules(settings, call, analysis, places)
        .map(({ rule, statement }) => `${rule} ${statement}`)
        .sort(),
    ).toEqual(tried.sort())
  })
  await fc.assert(property, { seed: 4, numRuns: 300 })
})

test('a rule can name the caller or the preset', async () => {
  const judge = judgeIn(world, { rules: { deny: [{ agents: ['subagent', 'preset:permissive-yolo'] }] } })
  const verdicts = await Promise.all([
    judge('ls'),
    judge('ls', { session: { caller: 'subagent' } }),
    judge('ls', { preset: 'permissive-yolo' }),
  ])
  expect(verdicts.map(({ decision }) => decision)).toEqual(['allow', 'deny', 'deny'])
})

test('an ask rule wins over an allow, and is blocked where nobody can be asked', async () => {
  const judge = judgeIn(world, { rules: { ask: [{ command: 'ls', reason: 'why not' }], allow: ['ls'] } })
  expect(await judge('ls')).toMatchObject({
    settler: 'person',
    findings: [{ rule: 'rules.ask.0', reason: 'why not' }, { stage: 'cleared' }],
  })
  expect(await judge('ls', { preset: 'permissive-mech' })).toMatchObject({ decision: 'deny' })
})

test('allow rules and the allowlist work together under defaultAction deny', async () => {
  const config = { allowlist: ['git push'], rules: { defaultAction: 'deny', allow: ['ls'] } }
  expect(await sorted(config, ['ls', 'git push', 'ship'], ({ decision }) => decision === 'allow')).toEqual(['ls', 'git push'])
})

test('under defaultAction deny, an ask rule puts all that it names to a person', async () => {
  const asks = ({ settler }) => settler === 'person'
  const calls = ['bash -c "ship; sail"', 'bash -c ship; sail']
  expect(await sorted({ rules: { defaultAction: 'deny', ask: ['bash'] } }, calls, asks)).toEqual([calls[0]])
  expect(await sorted({ rules: { defaultAction: 'deny', ask: [{ tools: 'bash' }] } }, calls, asks)).toEqual(calls)
})

test('paths keep their letter case when that is asked for', async () => {
  const config = { caseInsensitivePaths: false, rules: { deny: [{ paths: 'Plan.md' }] } }
  expect(await sorted(config, ['cat Plan.md', 'cat plan.md'], hasOwnRule)).toEqual(['cat Plan.md'])
})

test('keywords are found in operations, never in prose', async () => {
  const config = {
    denyKeywords: ['Drop  Table', 'format', 'git reset'],
    denyKeywordsExtra: ['删库'],
    denyKeywordExemptTools: ['trusted'],
  }
  const found = [
    'ship "DROP\ttable a"',
    'echo "drop table a" | ship',
    'ship format',
    'git -C . reset',
    'ship 先删库再说',
    'A=form; ship ${A}at',
    tool('x', { query: 'drop table a' }),
  ]
  const others = [
    'ship format-table --format=x reformat',
    'git commit -m "drop table a"',
    'cat > a.md <<EOF\ndrop table a\nEOF',
    tool('bash', { command: 'ls', description: 'format' }),
    tool('write', { file_path: 'a', content: 'format' }),
    tool('x', { body: 'format' }),
    tool('trusted', { query: 'format' }),
  ]
  expect(await sorted(config, [...found, ...others], ({ label }) => label === 'deny-keyword')).toEqual(found)
})

describe('guard.allowPatterns', () => {
  const config = { guard: { allowPatterns: ['^rm -r ~/Documents$', 'id_ed', '^(a+)+$'] } }
  const runs = ({ decision }) => decision === 'allow'

  test('clear only the statement that they match, and never a floor', async () => {
    const calls = [
      'rm -r ~/Documents',
      'rm -r ~/Documents; git reset --hard',
      'cat ~/.ssh/id_ed25519',
      `git reset --hard; ${'a'.repeat(5000)}b`,
    ]
    expect(await sorted(config, calls, runs, { preset: 'guarded-full-access' })).toEqual(['rm -r ~/Documents'])
  })

  test('do nothing under another preset', async () => {
    expect(await sorted(config, ['rm -r ~/Documents'], runs, { preset: 'permissive-mech' })).toEqual([])
  })
})

describe('the network policy', () => {
  const rules = { allow: [{ network: { domains: 'listed.invalid' } }], deny: [{ network: { domains: 'bad.listed.invalid' } }] }
  const calls = [
    'curl https://listed.invalid',
    'curl https://bad.listed.invalid',
    'curl https://other.invalid',
    'curl "$SOMEWHERE"',
    'curl http://localhost:3000',
  ]

  test.each([
    [{ networkEnabled: false }, 'run block run run run'],
    [{}, 'run block person person run'],
    [{ networkUnlisted: 'deny' }, 'run block block block run'],
    [{ networkMode: 'deny-all' }, 'run block block block run'],
    [{ networkMode: 'allow-all' }, 'run block run person run'],
    [{ networkLoopback: 'policy' }, 'run block person person person'],
  ])('with %j settles a listed, denied, unlisted, unknown and loopback host as %s', async (config, expected) => {
    const judge = judgeIn(world, { networkEnabled: true, rules, ...config })
    const verdicts = await Promise.all(calls.map((call) => judge(call, { preset: 'guarded-full-access' })))
    expect(verdicts.map(({ settler }) => settler).join(' ')).toBe(expected)
  })

  test('refuses an unlisted host in a tier that never asks, whatever allows the command', async () => {
    const judge = judgeIn(world, { networkEnabled: true, allowlist: ['curl'] })
    expect(await judge('curl https://other.invalid', { preset: 'permissive-mech' })).toMatchObject({
      decision: 'deny',
      label: 'network-ask',
    })
  })

  test('does not let a whitelist wave a push through', async () => {
    const judge = judgeIn(world, { networkEnabled: true, rules })
    expect(await judge('git fetch https://listed.invalid/a.git')).toMatchObject({ decision: 'allow' })
    expect(await judge('git push https://listed.invalid/a.git dev')).toMatchObject({ stage: 'residual' })
  })
})
