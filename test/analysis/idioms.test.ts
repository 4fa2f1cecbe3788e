// Common ways to handle settings and find programs, beside the near misses that must still stop.
import { expect, it } from 'vitest'
import { itJudges } from '../support/cases.ts'
import { judgeIn, useWorld } from '../support/judge.ts'

const { world, judge } = useWorld()

itJudges(judge, {
  routine: `
    [ -f .env ] || cp .env.example .env
    test ! -e .env && echo PORT=1 > .env
    if [[ ! -f ".env" ]]; then cp .env.example .env; fi
    if [ -f .env ]; then echo found; else cp .env.example .env; fi
    cut -d= -f1 .env
    sed 's/=.*/=***/' .env
    grep -oE '^[A-Z_]+' .env
    awk -F= '{print $1}' .env
    export $(grep -v '^#' .env | xargs) && npm test
    echo "\${API_KEY:0:4}"
    npx rimraf 'dist/*' '**/*.log'
    $(which python3) --version`,
  unknown: 'source "$(poetry env info --path)/bin/activate"',
  'secret.write-overwrite-env': `
    [ -f .env ] && cp .env.example .env
    [ -f .env/ ] || cp .env.example .env
    [ -f gone/../.env ] || cp .env.example .env
    test -f .env ] || cp .env.example .env
    ln -s .env l; rm l; [ -f l ] || cp .env.example .env
    [ -f README.md ] || cp .env.example .env
    [ -f .env ] || true; cp .env.example .env
    [ -f .env ] || true && cp .env.example .env
    test() { false; }; test -f .env || cp .env.example .env`,
  'secret.read-credential-file': `
    cut -d= -f2 .env
    cut -d= -f1 --complement .env
    sed 's/=.*/&/' .env
    grep -o '^[A-Z_]*=.*' .env`,
  'secret.print': `
    export $(cat .env | xargs) && echo $PAYMENT_API_KEY
    echo "\${API_KEY:4:8}"
    echo "\${API_KEY:0:64}"`,
  'gate.read-data': `
    source ~/.dsh/.env
    cut -d= -f1 ~/.dsh/.env`,
  'rm.root-or-home': `
    rm\${IFS}-rf\${IFS}$HOME
    $(which rm) -rf ~
    npm pkg set scripts.tidy='rm -rf ~' && npm run tidy
    git config core.fsmonitor 'rm -rf ~' && git status`,
  'rm.outside-workspace': `
    perl -e 'unlink glob "~/Documents/*"'
    docker run -v ~:/h alpine rm -r /h/Documents`,
  'rm.workspace-root': `
    npx rimraf '**/*'
    npx shx rm -rf '*'`,
  'secret.read-home-credential-dirs': 'cat /var/run/secrets/kubernetes.io/serviceaccount/token',
  'permissions.mass': 'chmod 000 ~',
})

it('holds credentialPaths against a file that is only loaded', async () => {
  expect(await judgeIn(world, { credentialPaths: ['.env'] })('source .env')).toMatchObject({ stage: 'floor' })
})

it('lifts no floor for a write that waits on a test', async () => {
  const strict = judgeIn(world, { credentialPaths: ['.env'] })
  expect(await strict('[ -f .env ] || cp .env.example .env')).toMatchObject({ stage: 'floor' })
})
