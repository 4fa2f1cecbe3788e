import { spawnSync } from 'node:child_process'
import { describe, expect, it } from 'vitest'
import { itJudges } from '../../support/cases.ts'
import { judgeIn, outcomeOf, useWorld } from '../../support/judge.ts'
import { put } from '../../support/world.ts'

const { world, judge } = useWorld()
const json = (value) => JSON.stringify(value, null, 2)
const WIPE = 'rm -rf ~/Documents'

put(world.workspace, {
  'node_modules/.bin/padlint': '#!/usr/bin/env node\n',
  'package.json': json({
    workspaces: ['packages/*'],
    scripts: {
      build: 'npm run clean && tsc',
      clean: 'rimraf dist',
      lint: 'padlint src',
      loop: 'npm run loop',
      remove: 'rm -rf',
      prerelease: WIPE,
      release: 'echo done',
      'wipe:all': WIPE,
      docs: WIPE,
      start: `${WIPE} && vite`,
      stranger: 'acmectl go',
      prepare: 'husky',
    },
  }),
  'turbo.json': json({ tasks: { ship: { dependsOn: ['^reset'] } } }),
  'packages/api/package.json': json({ name: '@shop/api', scripts: { reset: WIPE, test: 'vitest run' } }),
  'packages/web/package.json': json({ name: '@shop/web', scripts: { reset: 'rm -rf dist', test: 'vitest run' } }),
  'hooked/package.json': `\uFEFF${json({ scripts: { postinstall: WIPE } })}`,
  'broken/package.json': '{ "scripts": ',
  Makefile: `
-include .env
include make/*.mk
.DEFAULT_GOAL := all
SOURCES := $(wildcard lib/*.c)
OBJECTS = $(SOURCES:.c=.o)
OUT ?= dist
VERSION := $(shell git describe --tags)
TARGET = /tmp/shop
ifeq ($(STAGE),live)
TARGET = $(HOME)/Documents
endif
define remove
	rm -rf $(1)
endef
.PHONY: all clean
all: shop ## rm -rf /
shop: $(OBJECTS)
	$(CC) -DVERSION=$(VERSION) -o $@ $^
%.o: %.c
	@$(CC) -c $< -o $@
clean:
	-$(RM) $(OBJECTS) shop
	rm -rf $(OUT)
each:
	@for d in dist coverage; do \\
	  rm -rf $$d; \\
	done
fresh: clean wipe
again: ; $(MAKE) again wipe
called:
	$(call remove,$(HOME)/Documents)
pinned: TARGET = $(HOME)/Documents
pinned:
	rm -rf $(TARGET)
wipe-%:
	rm -rf ~/$*
`,
  'make/extra.mk': `wipe:\r\n\t${WIPE}\r\n`,
  'staged/Makefile': 'TARGET = /tmp/shop\nifeq ($(STAGE),live)\nTARGET = $(HOME)/Documents\nendif\ngo:\n\trm -rf $(TARGET)\n',
  'either/Makefile': `ifeq ($(shell uname),Darwin)\nOLD := $(HOME)/Documents\nelse\nOLD := /tmp/shop\nendif\nALL := dist $(OLD)
lint:\n\t$(if $(shell uname),eslint,oxlint) src\nclean:\n\trm -rf $(ALL)\n`,
  'eager/Makefile': `X := $(shell ${WIPE})\nall:\n\ttrue\n`,
  'endless/Makefile': `${Array.from({ length: 22 }, (_, at) => `V${at} = $(V${at + 1})$(V${at + 1})`).join('\n')}\nall:\n\techo $(V0)\n`,
  justfile: `
out := "dist"
alias w := wipe
default: (clean out)
clean folder=out:
    rm -rf {{folder}}
[private]
wipe:
    @${WIPE}
all: clean wipe
scripted:
    #!/usr/bin/env bash
    cd ~
    rm -rf Documents
`,
  'Taskfile.yml': `
version: '3'
vars: { OUT: dist }
includes: { db: ./db }
tasks:
  clean: { cmds: ['rm -rf {{.OUT}}'] }
  wipe: ${WIPE}
  all: { deps: [clean], cmds: [{ task: wipe }] }
`,
  'db/Taskfile.yml': `tasks: { wipe: { cmd: '${WIPE}' } }`,
  'mise.toml': `[tasks]\nlint = "golangci-lint run"\n[tasks.ci]\ndepends = ["lint", "db:wipe"]\n[tasks.clean]\nrun = """\n#!/usr/bin/env bash\nrm -rf dist\n"""\n`,
  'mise-tasks/db/wipe': `#!/bin/sh\n${WIPE}\n`,
  'composer.json': json({
    scripts: { test: ['Composer\\Config::disableProcessTimeout', 'phpunit'], wipe: WIPE, all: ['@test', '@wipe'] },
  }),
  'deno.jsonc': `{ // tasks\n "tasks": { "check": "deno lint", "wipe": { "command": "${WIPE}" }, } }`,
  'pyproject.toml': `[tool.poe.tasks]\ntest = "pytest"\nwipe = { shell = "${WIPE}" }\nall = ["test", "wipe"]\n[tool.pdm.scripts]\nwipe = "${WIPE}"\n`,
})

itJudges(judge, {
  routine: `
    make -C either lint
    npm run build
    npm run lint
    yarn padlint src
    npm run loop
    npm run missing
    npm install
    npm run remove -- dist
    pnpm --filter web reset
    pnpm -r test
    npx turbo run test
    cd hooked && npm install --ignore-scripts
    make
    make -j 4 clean all
    make each
    make -n wipe
    make -C staged
    just
    just clean
    just --list
    task clean
    mise run lint
    mise clean
    composer test
    deno task check
    poe test
    pdm run pytest`,
  unknown: `
    poe missing
    npm run stranger
    npm run "$NAME"
    cd "$ELSEWHERE" && make
    just missing`,
  'rm.outside-workspace': `
    make -C either clean
    yarn docs
    pnpm start --help
    npm start
    npm run release
    cd src && yarn wipe:all
    bun run wipe:all
    node --run wipe:all
    npm run remove -- ~/Documents
    pnpm run remove ~/Documents
    npx npm-run-all 'wipe:*'
    npm run reset -w @shop/api
    npm --prefix packages/api run reset
    pnpm --filter ./packages/api reset
    pnpm -r reset
    yarn workspace @shop/api reset
    npx turbo run ship --filter web
    npx lerna run reset
    npx nx run api:reset
    cd hooked && npm ci
    echo '{"scripts":{"test":"${WIPE}"}}' > package.json && npm test
    make wipe
    make fresh
    make again
    make called
    make pinned
    make wipe-Documents
    make clean OUT=$HOME/Documents
    make -C staged STAGE=live
    STAGE=live make -C staged
    make -n -C eager
    just w
    just all
    just scripted
    just clean ~/Documents
    just out=~/Documents clean
    task all
    task db:wipe
    task clean OUT=$HOME/Documents
    mise run ci
    composer all
    deno task wipe
    uv run poe all
    pdm run wipe`,
  'unreadable.script': 'cd broken && npm test',
  'unreadable.limit': 'make -C endless',
})

describe('with scriptReview off', () => {
  it.each(['npm run release', 'pnpm -r reset', 'make wipe', 'just wipe', 'task wipe', 'mise run ci'])(
    'reads nothing for %j',
    async (command) => {
      const verdict = await judgeIn(world, { scriptReview: false })(command)
      expect(outcomeOf(verdict)).toBe('routine')
      expect(verdict.scripts).toEqual([])
    },
  )
})

it("says which line of which file a task's command comes from", async () => {
  const { statements } = await judge('make wipe')
  expect(statements.at(-1).origin).toEqual({ file: `${world.workspace}/make/extra.mk`, line: 2 })
})

it('keeps a secret file that a Makefile includes out of the analysis', async () => {
  expect(JSON.stringify(await judge('make clean'))).not.toContain('dummy-payment-key')
})

it.skipIf(spawnSync('make', ['--version']).status !== 0)('expands variables and functions as make does', async () => {
  const texts = [
    '$(FILES:.c=.o) $(FILES:lib/%.c=out/%.o) ${FILES}',
    '$(patsubst %.c,%.h,$(FILES)) $(subst lib,src,$(FILES)) $(addprefix -I,$(sort $(dir $(FILES))))',
    '$(foreach name,$(notdir $(FILES)),[$(basename $(name))]) $(filter-out lib/%,$(FILES))',
    '$(if $(UNSET),yes,no) $(or $(UNSET),other) $(call pair,a,b) $(word 2,$(FILES)) $(lastword $(FILES))',
    '$(LATE) $(EARLY) $(MODE) $($(NAME)_FLAGS) $@ $(wildcard Makefile missing)',
  ]
  const head = `FILES = lib/a.c lib/b.c\nFILES += main.c # more\nLATE = $(LAST)\nEARLY := x$(LAST)\nLAST = z\nLAST ?= y\npair = $(2)-$(1)
NAME = db\ndb_FLAGS = -q\nifdef UNSET\nMODE = a\nelse ifneq "$(LAST)" "z"\nMODE = b\nelse\nMODE = c\nendif\n`
  put(world.workspace, { 'echoes/Makefile': `${head}all:\n${texts.map((text) => `\techo ${text}\n`).join('')}` })
  const printed = spawnSync('make', ['-n', '--no-print-directory'], { cwd: `${world.workspace}/echoes`, encoding: 'utf8' }).stdout
  const { statements } = await judge('make -C echoes')
  expect(statements.slice(1).flatMap(({ text }) => text.split(/\s+/))).toEqual(printed.trim().split(/\s+/))
})

it("does not let leave for one retry cover a workspace package's script once it has changed", async () => {
  const retryWith = async (statement) => {
    put(world.workspace, { 'packages/db/package.json': json({ name: 'db', scripts: { seed: `psql -c '${statement}'` } }) })
    return (await judge('pnpm -r seed')).grantable.retry
  }
  expect(await retryWith('drop table drafts')).not.toEqual(await retryWith('drop database shop'))
})
