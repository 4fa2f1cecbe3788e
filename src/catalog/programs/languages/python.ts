// Python's installers, environments, test runners and linters.
import {
  ASKS,
  builds,
  CHANGES_NAMED,
  CODE,
  fixesUnless,
  fixesWith,
  given,
  group,
  INSTALL,
  PUBLISHES,
  runner,
  SECRET_OUTPUT,
  SHELL_SETUP,
  SYSTEM,
  unless,
  withOperand,
} from '../phrases.ts'
import type { Does, Spec, Table } from '../spec.ts'

const PIP_VALUES = `-r --requirement -c --constraint -e --editable -t --target --prefix --root -i --index-url --extra-index-url -f --find-links
  --python -p --platform --python-version --only-binary --no-binary --cache-dir --timeout --trusted-host -d --dest -w --wheel-dir -o --output-file`
const PIP_LOOKS: Table = { 'list freeze show check inspect debug hash help tree completion': 'nothing', 'index search': ASKS }
const ADDS: Does = { reader: 'installPackages' }
const SETTINGS = group({ 'list get show debug': 'nothing' }, withOperand('first', SYSTEM))
const CACHE = group({ 'dir info list size': 'nothing' }, SYSTEM)
const RUN_TOOL: Spec = {
  values: '--from --with --spec -p --python --index',
  optionsEndAfter: 0,
  does: { reader: 'runPythonTool' },
}
const RUN_VALUES =
  '--with -w --with-requirements --with-editable --extra --group --only-group --no-group --package --env-file --index -p --python'
const TASK: Spec = { optionsEndAfter: 0, does: { reader: 'pythonTask' } }

export const PYTHON: Table = {
  'pip pip2 pip3 pip3.*': {
    values: PIP_VALUES,
    commands: {
      ...PIP_LOOKS,
      'install uninstall': given('--dry-run', ASKS, { reader: 'pipInstall' }),
      'download wheel': [ADDS, { create: '-d --dest -w --wheel-dir' }],
      config: SETTINGS,
      cache: CACHE,
    },
  },
  uv: {
    values: '--directory --project --cache-dir --config-file --color',
    always: { chdir: '--directory' },
    commands: {
      run: { values: RUN_VALUES, optionsEndAfter: 0, does: { reader: 'uvRun' } },
      'add remove sync lock': { values: `${RUN_VALUES} -r --optional --index-url --default-index`, does: ADDS },
      'init version format': 'local-change',
      venv: { values: '-p --python --prompt', does: [INSTALL, { create: 'first' }] },
      'export build': builds('-o --output-file --out-dir', '--format'),
      'tree help': 'nothing',
      pip: {
        values: PIP_VALUES,
        commands: {
          ...PIP_LOOKS,
          'install uninstall sync': given('--system', CHANGES_NAMED, ADDS),
          compile: builds('-o --output-file'),
        },
      },
      tool: group({ run: RUN_TOOL, 'list dir': 'nothing', 'install uninstall upgrade update-shell': CHANGES_NAMED }),
      python: group({ 'list find dir': 'nothing', pin: 'local-change', 'install uninstall upgrade': SYSTEM }),
      self: group({ version: 'nothing', update: SYSTEM }),
      cache: CACHE,
      'generate-shell-completion': SHELL_SETUP,
      publish: PUBLISHES,
    },
  },
  uvx: RUN_TOOL,
  pipx: group({
    run: RUN_TOOL,
    'list environment': 'nothing',
    'install* uninstall* upgrade* reinstall* inject ensurepath': CHANGES_NAMED,
  }),
  'poetry pdm pipenv rye hatch pixi': {
    values: '-C --directory -P --project -G --group -E --extras --with --without --only -e --environment --python',
    always: { chdir: '-C --directory' },
    commands: {
      run: TASK,
      'install add remove uninstall update upgrade lock sync clean init new use': ADDS,
      'show list tree graph check info about version search outdated requirements verify status dep debug help': 'nothing',
      'build export test fmt lint': builds('-o --output'),
      'env venv': group({
        activate: SHELL_SETUP,
        'info list show find': 'nothing',
        'use create remove prune': INSTALL,
        run: TASK,
      }),
      'shell-hook': SHELL_SETUP,
      config: given('--local', 'local-change', withOperand(1, SYSTEM)),
      cache: CACHE,
      'self global python': group({ 'show list': 'nothing' }, SYSTEM),
      publish: PUBLISHES,
    },
  },
  'poe poethepoet': TASK,
  'conda mamba micromamba': {
    values: '-n --name -p --prefix -c --channel -f --file --cwd',
    commands: {
      run: runner('', { chdir: '--cwd' }),
      'list info search doctor compare export': 'nothing',
      'activate deactivate shell shell.*': SHELL_SETUP,
      'install create update upgrade remove uninstall clean init rename': CHANGES_NAMED,
      env: group({ 'list export': 'nothing', 'create update remove config': SYSTEM }),
      config: given('--show --show-sources --get --describe', 'nothing', SYSTEM),
    },
  },
  virtualenv: {
    values: '-p --python --prompt',
    does: [given('--clear', { delete: 'first', recursive: true }), INSTALL, { create: 'first' }],
  },
  'pip-compile': builds('-o --output-file'),
  'pip-sync': { reader: 'pipInstall' },
  'pipdeptree pip-licenses': 'nothing',
  'pip-audit safety': [ASKS, given('--fix', { reader: 'pipInstall' })],
  'twine flit maturin': group({
    'check build develop sdist': builds('-o --out'),
    install: { reader: 'pipInstall' },
    'upload publish': PUBLISHES,
  }),
  'pyproject-build pyinstaller nuitka cython cythonize cibuildwheel': builds('-o --outdir --distpath --output-dir'),
  'setup.py': {
    launcher: true,
    does: {
      each: {
        'build* sdist bdist* test check clean egg_info': CODE,
        'install develop': { reader: 'pipInstall' },
        'upload register': PUBLISHES,
      },
    },
  },

  // It empties the folder of `--basetemp` before the run.
  'pytest py.test': builds('--junitxml --junit-xml --html', '--basetemp -k -m -c -p -W -o --rootdir', {
    delete: '--basetemp',
    recursive: true,
  }),
  'tox nox nose2 nosetests behave robot trial ward mutmut ptw asv': CODE,
  coverage: {
    commands: {
      run: {
        values: '--source --include --omit --rcfile --data-file --context --concurrency',
        optionsEndAfter: 0,
        does: { reader: 'asPython' },
      },
      'report html xml json lcov combine erase annotate debug': builds('-o -d --directory'),
    },
  },
  'mypy dmypy pyright basedpyright pyre pytype ty pyrefly stubgen pylint flake8 pyflakes pycodestyle pydocstyle bandit vulture radon xenon deptry interrogate lint-imports pyreverse':
    CODE,
  ruff: {
    values: '--config --select --ignore --extend-select --exclude --line-length --target-version --output-format',
    commands: {
      check: fixesWith('--fix --fix-only'),
      format: fixesUnless('--check --diff'),
      'rule config linter version clean analyze': CODE,
    },
    does: CODE,
  },
  'black isort pyupgrade blacken-docs mdformat': fixesUnless(
    '--check --check-only --diff',
    '-l --line-length --config --profile --exclude -t',
  ),
  'yapf autopep8 autoflake docformatter': fixesWith('-i --in-place'),
  'djlint sqlfluff': CODE,

  'uvicorn gunicorn hypercorn daphne granian waitress-serve': CODE,
  'fastapi streamlit chainlit marimo': group({ 'run dev': CODE, version: 'nothing' }),
  celery: {
    values: '-A --app -b --broker',
    commands: {
      'worker beat flower': CODE,
      'inspect status report': 'query',
      'call control': 'outward',
      purge: { danger: 'data.drop' },
    },
  },
  jupyter: group({
    'nbconvert execute': builds('--output --output-dir', '--to'),
    'lab notebook server': CODE,
    kernelspec: group({ list: 'nothing' }, SYSTEM),
  }),
  'jupytext nbstripout nbqa': CODE,
  papermill: [CODE, { replace: 1 }],
  'pre-commit prek lefthook': group({
    'run validate-config validate autoupdate sample-config dump version': CODE,
    'install install-hooks uninstall': 'code-config',
    'clean gc': SYSTEM,
  }),
  'hf huggingface-cli': group({
    'whoami env scan-cache version': 'query',
    download: { values: '--local-dir', does: [{ contact: 'fetch', or: 'https://huggingface.co' }, { create: '--local-dir' }] },
    'upload upload-large-folder': [PUBLISHES, { read: 1, recursive: true }],
    'login logout delete-cache': SYSTEM,
    auth: group({ 'whoami list': 'query', token: SECRET_OUTPUT }, SYSTEM),
  }),
  dvc: group({
    'status diff dag list ls doctor metrics params version': 'nothing',
    'add init commit repro fetch pull': CODE,
    push: { contact: 'send' },
    'gc destroy': unless('--dry', { danger: 'data.drop' }),
  }),
}
