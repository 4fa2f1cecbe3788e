// Programs that run source code. Their readers find the code; `src/analysis/code/` judges it.
import type { Spec, Table } from './spec.ts'

const NODE_VALUES = `-e --eval -r --require --import --loader --experimental-loader -C --conditions --input-type --env-file
  --env-file-if-exists --run --title --watch-path --disable-warning --test-name-pattern --test-skip-pattern --test-reporter
  --test-reporter-destination --test-concurrency --test-timeout --inspect-port --max-old-space-size --stack-size`
const node = (values = ''): Spec => ({ values: `${NODE_VALUES} ${values}`, optionsEndAfter: 0, does: { reader: 'node' } })

/** An interpreter whose language we do not read. `inline` are its options that take code. */
const unread = (inline: string, values = ''): Spec => ({
  values: `${inline} ${values}`,
  optionsEndAfter: 0,
  does: { when: { has: inline }, does: { reader: 'unreadCode' }, otherwise: { reader: 'unreadScript' } },
})

export const INTERPRETERS: Table = {
  'python python2 python3 python2.* python3.* pythonw py pypy pypy3 pypy3.* ipython ipython3': {
    values: '-W -X -Q --check-hash-based-pycs',
    attached: '-c -m',
    optionsEndAfter: 0,
    does: { reader: 'python' },
  },
  'node nodejs babel-node esno esr jiti vite-node zx': node(),
  tsx: { ...node('--tsconfig --include --exclude --ignore'), commands: { watch: node() } },
  'ts-node ts-node-esm ts-node-script ts-node-transpile-only ts-node-dev tsnd': node(
    '-P --project -O --compiler-options --compilerOptions --compiler -I --ignore -D --dir',
  ),
  'perl perl5*': { values: '-e -E -I', attached: '-i -M -m -F -x -C -d -D -V', optionsEndAfter: 0, does: { reader: 'perl' } },
  'ruby ruby2* ruby3* jruby truffleruby': {
    values: '-e -I -r -C -E --encoding',
    attached: '-i -F -x -W -K',
    optionsEndAfter: 0,
    does: [{ chdir: '-C' }, { reader: 'ruby' }],
  },
  'php php5* php7* php8*': {
    values: '-r -B -R -E -F -f -d -c -S -t -z --ri --rf --rc --re',
    optionsEndAfter: 0,
    does: { reader: 'php' },
  },
  'awk gawk mawk nawk goawk': {
    values: '-F --field-separator -v --assign -f --file -e --source -E --exec -i --include -l --load -W',
    optionsEndAfter: 0,
    does: { reader: 'awk' },
  },

  'lua lua5* luajit': unread('-e', '-l'),
  'rscript r': unread('-e'),
  julia: unread('-e --eval -E --print', '-t --threads -p --procs -L --load'),
  'elixir iex': unread('-e --eval', '-r -S --name --sname'),
  'groovy scala racket raku runghc runhaskell ocaml escript tclsh wish': unread('-e'),
  'guile sbcl octave': unread('-c --eval'),
  // These drive other programs, so even a script of the project's is not known to stay inside it.
  'osascript expect': { values: '-e -c -l', optionsEndAfter: 0, does: ['unknown', { reader: 'unreadCode' }] },
}

/** Modules that `python -m` runs, by the name of the program that does the same. */
export const PYTHON_MODULE_PROGRAMS: Readonly<Record<string, string>> = {
  django: 'django-admin',
  awscli: 'aws',
  'azure.cli': 'az',
  'alembic.config': 'alembic',
  'pip._internal': 'pip',
  piptools: 'pip-compile',
  pre_commit: 'pre-commit',
}

/** The standard library's modules that are commands. Any other module is the project's own or a dependency of it. */
export const PYTHON_MODULES: Table = {
  'json.tool json': { values: '--indent', does: [{ read: 'first' }, { prints: 'derived' }, { replace: 1 }] },
  'ast dis tokenize tabnanny pickletools': [{ read: 'all' }, { prints: 'derived' }],
  'py_compile compileall': 'local-change',
  'site sysconfig platform calendar uuid this': 'nothing',
  'unittest doctest test pydoc': 'project-code',
  base64: {
    when: { has: '-d -u' },
    does: [{ read: 'all' }, { prints: 'encoded' }],
    otherwise: [{ read: 'all' }, { prints: 'derived' }],
  },
  venv: {
    values: '--prompt',
    does: [{ when: { has: '--clear' }, does: { delete: 'all', recursive: true } }, { create: 'all' }, 'project-install'],
  },
  ensurepip: 'project-install',
  // It hands the folder, with its secrets, to every machine that can reach this one.
  'http.server SimpleHTTPServer': {
    values: '-b --bind -d --directory -p --protocol',
    does: { when: { word: '-b --bind', fits: /^(?:127\.|localhost$|::1$)/ }, does: 'project-code', otherwise: 'outward' },
  },
  'zipfile tarfile': [
    { when: { has: '-c --create' }, does: [{ read: 'rest', recursive: true }, { replace: 'first' }] },
    { when: { has: '-e --extract' }, does: { edit: 1, or: '.', recursive: true } },
  ],
  timeit: { values: '-n --number -r --repeat -s --setup -u --unit', does: { reader: 'timeit' } },
  'cProfile profile pdb trace': { values: '-o -s -c', optionsEndAfter: 0, does: [{ replace: '-o' }, { reader: 'pythonRunner' }] },
}
