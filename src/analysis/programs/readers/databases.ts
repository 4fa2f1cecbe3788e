// Database clients other than by their SQL: which server they reach, SQLite's files, Redis, MongoDB, and frameworks' shells.
import { MONGO_READING_COMMAND, MONGO_READS, REDIS_READS } from '../../../catalog/sql.ts'
import { DOWNLOADED, isKnown } from '../../../model/marks.ts'
import { parseAddress } from '../../address.ts'
import { loadScript } from '../../scripts.ts'
import type { Step } from '../../step.ts'
import { nameOperation, type Readers } from '../actions.ts'
import { runInline, runSource } from './interpreters.ts'
import { changesIn, loadSql, statementsIn } from './sql.ts'

const JAVASCRIPT_TEXT = /'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?(?:\*\/|$)/g
const MONGO_DROPS =
  /\.(?:dropDatabase|drop|dropAllUsers)\s*\(|\.(?:deleteMany|remove|updateMany)\s*\(\s*(?:\{\s*\}|\))|\{\s*(?:dropDatabase|drop)\s*:/

const STAGE_VARIABLES = ['DATABASE_URL', 'RAILS_ENV', 'NODE_ENV', 'APP_ENV', 'DJANGO_SETTINGS_MODULE']

function judgeRedis(step: Step, line: string): void {
  const command = line.trim().toLowerCase().replace(/["']/g, '')
  if (command === '' || REDIS_READS.test(command)) return
  const [name = ''] = command.split(/\s/)
  nameOperation(step, [name])
  step.act('outward')
  // Keys that another command lists are as many as that one finds.
  const sweeps =
    /^(?:del|unlink)$/.test(name) && (command.includes(DOWNLOADED) || (!isKnown(command) && step.context.via === 'xargs'))
  if (sweeps || /^(?:flushall|flushdb|cluster reset)\b|^eval\b.*\b(?:flushall|flushdb|del\b.*\bkeys,)/.test(command))
    step.danger('data.drop', name.toUpperCase())
  else if (name === 'shutdown') step.danger('system.service-stop', 'Redis')
}

function judgeMongo(step: Step, text: string): void {
  const code = text.replace(JAVASCRIPT_TEXT, (found) =>
    /^["'](?:dropDatabase|drop|\$out|\$merge)["']$/.test(found) ? found.slice(1, -1) : '""',
  )
  const calls = Array.from(
    code.replace(MONGO_READING_COMMAND, '').matchAll(/(?<![\w$])([\w$]+)\s*\(/g),
    ([, name = '']) => name,
  ).filter((name) => !/^(?:if|for|while|function)$/.test(name))
  const changes = [...new Set(calls.filter((name) => !MONGO_READS.test(name)))]
  nameOperation(step, changes.slice(0, 8))
  if (changes.length > 0 || !isKnown(code) || /\$(?:out|merge)\b|\]\s*\(/.test(code)) step.act('outward')
  if (MONGO_DROPS.test(code)) step.danger('data.drop', changes.join(', '))
}

export const DATABASE_CLIENTS: Readers = {
  databaseServer({ step, args }) {
    const { env } = step.context
    const words = [...args.values('-d --dbname -u --uri --url'), ...args.operands]
    const isPostgres = step.statement.program.startsWith('p')
    const named = args.value('-h --host --server') ?? (step.statement.program === 'sqlcmd' ? args.value('-S') : undefined)
    const address =
      words.find((word) => /^[a-z+]+:\/\//.test(word)) ??
      named ??
      words.map((word) => /\bhost=(\S+)/.exec(word)?.[1]).find(Boolean) ??
      (isKnown(words[0] ?? '') ? (env(isPostgres ? 'PGHOST' : 'MYSQL_HOST') ?? 'localhost') : undefined)
    const changes = step.statement.effects.some((effect) => effect.kind === 'act' && effect.act === 'outward')
    step.contact(changes ? 'send' : 'query', address?.startsWith('/') ? 'localhost' : address)
  },
  /** With nothing to run a client opens a prompt, and what is typed there later is not a shell line. */
  prompt({ step, args }, given) {
    if (given.length === 0 && step.input === undefined && !args.has('-l --list -V -?')) step.act('unknown')
  },
  sqlite({ step, args }, [file = ':memory:', ...statements]) {
    const given = [...args.values('-cmd -c -s'), ...statements]
    const texts = [
      ...args.values('-init -f').map((word) => loadSql(step, word)),
      ...given,
      statements.length > 0 ? '' : (step.input ?? ''),
    ]
    const changes = texts.flatMap((text) => changesIn(step, text))
    if (file === ':memory:') return
    const path = file.replace(/^file:|\?.*$/g, '')
    if (changes.length === 0 || args.has('-readonly --readonly')) return void step.read(path)
    step.write(path, 'edit')
    const { places } = step.context.inquiry
    const destroying = changes.find(({ does }) => does === 'destroys')
    const isScratch = step
      .targets(path)
      .every((target) => target.path !== undefined && !target.remote && places.placeOf(target.path) === 'temp')
    if (destroying && !isScratch) step.danger('data.drop', `${destroying.shape.slice(0, 80)} in ${path}`)
  },
  redis({ step, args }, words) {
    if (args.has('--eval --cluster')) step.act('outward')
    for (const line of words.length > 0 ? [words.join(' ')] : statementsIn(step, step.input ?? '').split('\n'))
      judgeRedis(step, line)
  },
  mongo({ step, args }, words) {
    const files = [...args.values('-f --file'), ...words.filter((word) => /\.[cm]?js$/.test(word))]
    for (const word of files) judgeMongo(step, loadScript(step, word)?.text ?? 'load()')
    for (const text of [...args.values('--eval'), step.input ?? '']) judgeMongo(step, statementsIn(step, text))
  },

  /** Leave to migrate the usual database is not leave to migrate one that the call points to. */
  migrate({ step, args }) {
    const { env, inquiry } = step.context
    const changed = STAGE_VARIABLES.filter((name) => env(name) !== inquiry.places.machine.env[name])
    const aims = [
      ...changed.map((name) => env(name) ?? ''),
      ...args.values('--env --environment --settings --database -database --url -url'),
    ]
    nameOperation(
      step,
      aims.map((aim) => (aim.includes('://') ? (parseAddress(aim).host ?? '…') : aim)),
    )
    step.act('outward')
  },
  /** A test database is made to be emptied, unless an address in the environment stands in for it. */
  resetUnlessTest({ step, args }) {
    const { env } = step.context
    const setting = (name: string): string | undefined =>
      args.operands.find((word) => word.startsWith(`${name}=`))?.slice(name.length + 1) ?? env(name)
    const stage = step.statement.program === 'mix' ? env('MIX_ENV') : (args.value('-e --environment') ?? setting('RAILS_ENV'))
    const isTest =
      stage === 'test' && setting('DATABASE_URL') === undefined && !args.operands.some((word) => word.endsWith(':all'))
    step.act(isTest ? 'project-code' : 'outward')
    if (!isTest) step.danger('data.reset', step.statement.operation)
  },
  railsRunner(invocation, [code = '-', ...words]) {
    const { step } = invocation
    step.act('outward')
    if (
      /\.(?:delete_all|destroy_all|drop_table|truncate_tables?)\b/.test(code + (step.input ?? '')) &&
      !/\.where\b/.test(code + (step.input ?? ''))
    )
      step.danger('data.drop', 'every row of a model')
    if (code === '-' || code.endsWith('.rb')) runSource(invocation, 'ruby', [code, ...words])
    else runInline(step, 'ruby', code, words)
  },
  djangoShell({ step, args }) {
    const code = args.value('-c --command') ?? step.input ?? ''
    if (/\.objects(?:\.all\(\))?\.(?:delete|update)\(/.test(code)) step.danger('data.drop', 'every row of a model')
    if (!isKnown(code) || /\.(?:delete|update|save|create\w*|bulk_\w+|\w+_or_create|add|remove|clear|set\w*)\(/.test(code))
      step.act('outward')
    step.act('project-code')
    runInline(step, 'python', code)
  },
  artisanTinker({ step, args }) {
    const code = args.value('--execute') ?? step.input ?? ''
    step.act('outward')
    if (/(?:::|->)truncate\(|Schema::drop|(?:query\(\)|table\([^)]*\))->delete\(/.test(code))
      step.danger('data.drop', 'every row of a model')
    runInline(step, 'php', `<?php ${code}`)
  },
}
