// Tools that belong to no one language: task runners, version managers, linters, and makers of documents and media.
import {
  ASKS,
  builds,
  CHANGES_NAMED,
  CODE,
  fitting,
  fixesWith,
  given,
  group,
  INSTALL,
  REVEALS,
  runner,
  SECRET_OUTPUT,
  SENDS,
  SHELL_SETUP,
  SYSTEM,
  unless,
  withOperand,
} from '../phrases.ts'
import type { Spec, Table } from '../spec.ts'

const MISE_TASK: Spec = { optionsEndAfter: 0, does: { reader: 'miseTask' } }

const TASKS: Table = {
  'make gmake mingw32-make': {
    values: '-C --directory -f --file --makefile -I --include-dir -o -W --eval -E',
    attached: '-j -l -O',
    does: [{ chdir: '-C --directory' }, { reader: 'make' }],
  },
  just: {
    values: '-f --justfile -d --working-directory -s --show --shell --shell-arg --dotenv-path --dotenv-filename --color',
    pairs: '--set',
    optionsEndAfter: 0,
    does: given(
      '-c --command',
      { wraps: 0 },
      unless('-l --list --summary -s --show --dump -n --dry-run --variables --groups --fmt --init --completions -V -h', {
        reader: 'just',
      }),
    ),
  },
  'task go-task': {
    values: '-d --dir -t --taskfile -o --output -C --concurrency',
    does: unless('-l --list -a --list-all --summary -n --dry --init -h', [{ chdir: '-d --dir' }, { reader: 'taskfile' }]),
  },
  'mise rtx': {
    values: '-C --cd -E --env -j --jobs',
    optionsEndAfter: 0,
    always: { chdir: '-C --cd' },
    commands: {
      'run r watch w': MISE_TASK,
      'tasks task t': group({ 'run r': MISE_TASK, 'ls info deps': 'nothing' }, 'nothing'),
      'exec x': { values: '-c --command', does: [{ shell: '-c --command' }, { reader: 'afterDashes' }] },
      'activate deactivate env hook-env completion': SHELL_SETUP,
      'ls list ls-remote current which where latest outdated doctor version registry search bin-paths help': 'nothing',
      'install i use u fmt': given('-g --global', CHANGES_NAMED, INSTALL),
      'settings config plugins': group({ 'ls list get': 'nothing' }, withOperand('first', SYSTEM)),
      trust: 'code-config',
      'uninstall upgrade up prune self-update reshim implode cache': SYSTEM,
    },
    does: { reader: 'miseTask' },
  },
  hyperfine: {
    values: '-w --warmup -r --runs -m -M -p --prepare -s --setup -c --cleanup -n --export-json --export-csv --export-markdown -S',
    pairs: '-L --parameter-list',
    does: [
      { reader: 'shellLines' },
      { reader: 'shellLines', of: '-p --prepare -s --setup -c --cleanup' },
      { replace: '--export-json --export-csv --export-markdown' },
    ],
  },
  watchexec: {
    values: '-e --exts -w --watch -i --ignore -f --filter -s --signal -d --debounce',
    optionsEndAfter: 0,
    does: { shell: 'all' },
  },
  entr: { optionsEndAfter: 0, does: given('-s', { shell: 'all' }, { wraps: 0 }) },
}

const withSecrets = (values: string): Spec => ({ values, optionsEndAfter: 0, does: { wraps: 0 } })

const ENVIRONMENTS: Table = {
  'nvm fnm volta n nodenv pyenv rbenv rvm goenv jenv asdf sdk tfenv ghcup chruby': {
    commands: {
      'init init-* virtualenv-init env use shell deactivate activate completions': SHELL_SETUP,
      'ls list ls-remote list-remote current version versions version-name which whence where root prefix latest info doctor help rehash reshim':
        'nothing',
      'local pin set': 'local-change',
      'global default alias': withOperand('first', SYSTEM),
      'install uninstall update upgrade virtualenv': CHANGES_NAMED,
      'plugin plugins': group({ list: 'nothing' }, withOperand('first', SYSTEM)),
      'exec run': {
        values: '--using --node',
        optionsEndAfter: 0,
        does: fitting('first', /^v?\d|^lts/, { wraps: 1 }, { wraps: 0 }),
      },
    },
  },
  direnv: group({
    'hook export': SHELL_SETUP,
    'status version': 'nothing',
    'allow deny reload': 'code-config',
    exec: { optionsEndAfter: 1, does: { wraps: 1 } },
  }),
  'starship zoxide': group({ 'init completions': SHELL_SETUP }),
  'dotenv dotenvx env-cmd': {
    values: '-e -f --file --env-file -v -p',
    optionsEndAfter: 0,
    commands: {
      run: withSecrets(''),
      'get list decrypt keypair': SECRET_OUTPUT,
      'set unset encrypt': { edit: '-f --file', or: '.env' },
    },
    does: given('-p', SECRET_OUTPUT, { reader: 'inProject' }),
  },
  'doppler infisical': group({
    run: {
      values: '-p --project -c --config --env --path --command',
      optionsEndAfter: 0,
      does: [{ shell: '--command' }, { wraps: 0 }],
    },
    'secrets export': group(
      { 'set upload': SENDS, delete: [SENDS, { danger: 'secret.destroy' }] },
      given('--only-names', ASKS, REVEALS),
    ),
    'me whoami': ASKS,
    'login setup init': SYSTEM,
  }),
  'aws-vault': group({
    list: 'nothing',
    exec: { reader: 'afterDashes' },
    export: SECRET_OUTPUT,
    remove: { danger: 'secret.destroy' },
  }),
  nix: {
    commands: {
      'develop shell': { reader: 'nixShell' },
      'build fmt eval log path-info why-depends search': CODE,
      'print-dev-env': SHELL_SETUP,
      flake: group({ 'check show metadata info': CODE, 'update lock init': INSTALL }),
      run: fitting('first', /^(?!\.)/, ['unknown', { about: 'first' }], CODE),
      'profile store registry': group({ list: 'nothing' }, CHANGES_NAMED),
    },
  },
  'nix-shell': { values: '--run --command -A -I', does: [CODE, { shell: '--run --command' }] },
  'nix-build nix-instantiate nixfmt alejandra statix': CODE,
  'nix-env nix-channel nix-collect-garbage nixos-rebuild darwin-rebuild home-manager': given(
    '-q --query --list',
    'nothing',
    CHANGES_NAMED,
  ),
  devbox: group({ run: runner(), shellenv: SHELL_SETUP, 'add rm install init update': INSTALL, 'list info version': 'nothing' }),
}

const CHECKS: Table = {
  'shellcheck hadolint actionlint yamllint jsonlint vale editorconfig-checker checkmake zizmor kubeconform kube-linter ansible-lint cfn-lint tflint tfsec checkov conftest terraform-docs':
    CODE,
  'shfmt codespell typos': fixesWith('-w --write --write-changes', '-i -ln'),
  'git-cliff': builds('-o --output'),
  'towncrier bump2version bumpversion bump-my-version': 'local-change',
  'taplo yamlfmt buildifier treefmt bats shellspec': CODE,
  'cmake-format detect-secrets proselint aspell hunspell plantuml': [CODE, { read: 'all' }],
  'opa cue tree-sitter': group({
    'check test fmt vet eval export generate parse build': builds('-o --output --outfile', '', { read: 'all' }),
  }),
  'jsonnet msgfmt xgettext m4': builds('-o --output --output-file', '', { read: 'all' }),
  'semgrep trivy grype syft osv-scanner gitleaks': builds('--output --report-path'),
  'ast-grep': {
    values: '-p --pattern -r --rewrite -l --lang',
    does: [CODE, given('-U --update-all', { edit: 'rest', or: '.', generated: true })],
  },
}

const toLast = (values = ''): Spec => ({ values, style: 'words', does: [{ read: 'butLast' }, { replace: 'last' }] })
const toOption = (output: `-${string}`, values = ''): Spec => ({
  values: `${output} ${values}`,
  does: [{ read: 'all' }, { prints: 'derived' }, { replace: output }],
})

const DOCUMENTS: Table = {
  'sphinx-build sphinx-autobuild': { values: '-b -M -c -d -D -j -t', does: [CODE, { replace: 1, generated: true }] },
  'sphinx-apidoc pdoc doxygen asciidoctor pdflatex xelatex lualatex latexmk bibtex biber tectonic':
    builds('-o --output-dir -D --outdir'),
  'mkdocs mdbook jekyll zola quarto typst': group({
    'build b serve s test check render preview compile watch clean new init': builds(
      '-d --site-dir --dest-dir --destination --output-dir',
    ),
    'gh-deploy publish': SENDS,
  }),
  hugo: { ...builds('-d --destination'), commands: { deploy: SENDS } },
  pandoc: {
    values: '-o --output -f --from -t --to -V -M --template --pdf-engine -c --css -F --filter -L --lua-filter',
    does: [{ read: 'all' }, { prints: 'derived' }, { replace: '-o --output' }, given('-F --filter -L --lua-filter', CODE)],
  },
  'dot neato fdp circo': toOption('-o', '-T -G -N -E -K'),
  'rsvg-convert cwebp dwebp pngquant': toOption('-o --output', '-w -h -f -q'),
  mmdc: { values: '-i --input -o --output', does: [{ read: '-i --input' }, { replace: '-o --output' }] },
  'ffmpeg avconv': { optionsEndAfter: 0, style: 'words', does: { reader: 'ffmpeg' } },
  'ffprobe mediainfo identify pdfinfo pdffonts soxi': { style: 'words', does: { list: 'last' } },
  'convert magick montage composite sox': { ...toLast(), commands: { identify: { list: 'last' }, mogrify: { edit: 'all' } } },
  'mogrify optipng oxipng jpegoptim': { edit: 'last' },
  'pdfunite qpdf wkhtmltopdf d2': toLast(),
  'pdftotext pdftoppm pdfimages tesseract': {
    style: 'words',
    values: '-f -l -r -enc --psm',
    does: [{ read: 'first' }, { prints: 'derived' }, { replace: 1 }],
  },
  exiftool: { style: 'words', does: { reader: 'exiftool' } },
  sips: {
    values: '-o --out -Z',
    pairs: '-s -z',
    does: given('-o --out', { replace: '-o --out' }, given('-g --getProperty', { list: 'last' }, { edit: 'last' })),
  },
  'soffice libreoffice': {
    values: '--convert-to --outdir',
    does: given('--convert-to', [{ read: 'all' }, { edit: '--outdir', or: '.', generated: true }], 'unknown'),
  },
  'csvlook csvcut csvstat csvgrep csvjson in2csv xsv qsv': [{ read: 'last' }, { prints: 'derived' }],
}

export const PROJECT_TOOLS: Table = { ...TASKS, ...ENVIRONMENTS, ...CHECKS, ...DOCUMENTS }
