// Go, Rust, C and C++, Zig, Swift and Haskell.
import {
  ASKS,
  builds,
  CHANGES_NAMED,
  CODE,
  fitting,
  fixesUnless,
  fixesWith,
  given,
  group,
  INSTALL,
  PUBLISHES,
  runner,
  SENDS,
  SHELL_SETUP,
  SYSTEM,
  unless,
  WITHDRAWS,
  withOperand,
} from '../phrases.ts'
import type { Spec, Table } from '../spec.ts'

const GO_OUTPUTS = '-o -coverprofile -cpuprofile -memprofile -trace'
const goBuild: Spec = builds(GO_OUTPUTS, '-tags -ldflags -gcflags -run -bench -count -timeout -p -mod -exec -toolexec', {
  shell: '-exec -toolexec',
})

const GO: Table = {
  go: {
    style: 'words',
    values: '-C',
    always: { chdir: '-C' },
    commands: {
      'build test vet generate fix fmt': goBuild,
      run: { ...goBuild, optionsEndAfter: 0, does: { reader: 'goRun' } },
      tool: { optionsEndAfter: 0, does: CODE },
      'doc list version help': 'nothing',
      env: given('-w -u', SYSTEM),
      get: INSTALL,
      install: CHANGES_NAMED,
      clean: given('-modcache -i', SYSTEM, CODE),
      'mod work': group({ 'graph why verify': 'nothing', 'tidy download vendor init edit use sync': INSTALL }),
    },
  },
  'gofmt goimports gofumpt golines gci': { ...fixesWith('-w', '-r -local'), style: 'words' },
  'golangci-lint': group({ 'run fmt cache migrate config': CODE, 'linters formatters version help': 'nothing' }),
  'staticcheck golint revive govulncheck gosec errcheck deadcode gocyclo dupl gopls gotestsum ginkgo benchstat mockgen mockery stringer wire swag sqlc templ air oapi-codegen controller-gen':
    CODE,
  goreleaser: group({ 'check build healthcheck': CODE, release: given('--snapshot', CODE, PUBLISHES) }, PUBLISHES),
}

const CARGO_VALUES =
  '-p --package --manifest-path --target -F --features --bin --example --test --profile -j --jobs --color --config -Z'
const cargoCommands: Table = {
  [`build b check c test t bench run r doc d clippy fix rustc rustdoc package nextest llvm-cov tarpaulin expand miri insta fuzz mutants hack
    udeps machete deny audit outdated bloat flamegraph semver-checks msrv zigbuild tauri xtask fmt`]: builds(
    '--target-dir --out-dir --output-path',
  ),
  clean: { values: '--target-dir', does: [CODE, { delete: '--target-dir', recursive: true }] },
  'add remove rm update upgrade fetch generate-lockfile vendor': {
    values: '--git',
    does: [INSTALL, given('--git', { contact: 'fetch', at: '--git' })],
  },
  'new init': ['local-change', { create: 'first' }],
  'tree metadata version help locate-project pkgid verify-project read-manifest report': 'nothing',
  'search info': ASKS,
  'install binstall uninstall': given('--list', 'nothing', CHANGES_NAMED),
  'login logout': SYSTEM,
  owner: given('-l --list', ASKS, SENDS),
  publish: given('-n', ASKS, PUBLISHES),
  release: given('-x --execute', PUBLISHES, CODE),
  yank: WITHDRAWS,
  watch: { values: '-x --exec -s --shell -w', does: [CODE, { shell: '-s --shell' }, { wraps: 0 }] },
  sqlx: { optionsEndAfter: 0, does: { reader: 'asSubcommand' } },
}

const RUST: Table = {
  'cargo cross': { values: CARGO_VALUES, commands: { ...cargoCommands, '+*': { commands: cargoCommands } } },
  'rustc rustdoc': builds('-o --out-dir'),
  rustfmt: fixesUnless('--check', '--edition --config --config-path'),
  rustup: group({
    'show which check doc help': 'nothing',
    completions: SHELL_SETUP,
    run: { optionsEndAfter: 1, does: { wraps: 1 } },
    'toolchain target component override': group({ list: 'nothing' }, CHANGES_NAMED),
    default: withOperand('first', SYSTEM),
    'install update uninstall self set': SYSTEM,
  }),
  'wasm-pack trunk': group({ 'build test pack serve watch clean': builds('-d --out-dir --dist'), publish: PUBLISHES }),
  'wasm-bindgen wasm-opt cbindgen bindgen': builds('-o --output --out-dir'),
}

const C: Table = {
  'cc c++ gcc g++ clang clang++ cpp gfortran nvcc emcc em++ tcc as ld lld nasm yasm gcc-* g++-* clang-1* clang-2* clang++-* *-gcc *-g++':
    builds('-o', '-I -L -D -U -l -x -include -isystem -MF -MT -framework', { read: 'all' }),
  cmake: {
    values: '-S -B -G -D -C -T -A -P --build --install --prefix --preset --config -t --target',
    does: given('-E', { reader: 'cmakeTool' }, [
      given(
        '--install',
        given('--prefix', [CODE, { create: '--prefix' }], SYSTEM),
        fitting('-t --target', /^(?:un)?install/, SYSTEM, CODE),
      ),
      { replace: '-B', generated: true },
    ]),
  },
  'ninja samu scons xmake': { values: '-C -f -j -t', does: fitting('all', /^(?:un)?install/, SYSTEM, CODE) },
  meson: group({ 'setup compile test configure introspect dist subprojects wrap format': CODE, install: SYSTEM }, CODE),
  'ctest cpack autoconf autoreconf automake aclocal autoheader libtoolize qmake premake5 gcov gcovr lcov genhtml llvm-cov llvm-profdata cppcheck cpplint run-clang-tidy bison flex swig ctags':
    builds('-o --output --output-file --output-directory'),
  // Autoconf writes it, and it runs to tens of thousands of lines.
  configure: { launcher: true, does: { reader: 'configureScript' } },
  'clang-format clang-format-*': { ...fixesWith('-i'), style: 'words' },
  'clang-tidy clang-tidy-*': { ...fixesWith('-fix --fix --fix-errors', '-p'), style: 'words' },
  'ccache sccache bear scan-build': { optionsEndAfter: 0, does: { wraps: 0 } },
  valgrind: { optionsEndAfter: 0, does: [{ replace: '--log-file' }, { wraps: 0 }] },
  perf: group({
    'stat record': { values: '-e -o -F -r -p', optionsEndAfter: 0, does: [{ replace: '-o' }, { wraps: 0, or: 'unknown' }] },
    'report script annotate list': 'query',
  }),
  // A debugger's commands can do anything, so only those that run the program and look at it are known.
  'gdb lldb': {
    style: 'words',
    values: '-ex --ex -o -k',
    does: [
      fitting(
        '-ex --ex -o -k',
        /^(?!(?:r|run|c|continue|bt|backtrace|where|info|b|break|frame|list|q|quit|thread apply all bt)(?: [\w:. -]*)?$)/,
        'unknown',
      ),
      given('-batch --batch -b', given('-p -x -s -iex', 'unknown', { wraps: 0 }), 'unknown'),
    ],
  },
  'ar ranlib strip objcopy install_name_tool patchelf': CODE,
  'nm objdump readelf otool ldd size addr2line c++filt dwarfdump': { list: 'all' },
  'pkg-config pkgconf llvm-config': 'nothing',
  'bazel bazelisk buck2': group({
    'build test coverage query cquery aquery info version fetch clean shutdown mod sync targets help': CODE,
    run: fitting('first', /deploy|push|publish|release|apply|delete/, ['unknown', { about: 'first' }], CODE),
  }),
  'conan vcpkg': group({
    'install build create graph': INSTALL,
    'list search inspect version': 'nothing',
    'remove integrate': SYSTEM,
    upload: PUBLISHES,
  }),
  'protoc flatc thrift': CODE,
  buf: group({ 'generate lint format build breaking dep mod ls-files': CODE, push: PUBLISHES }),
}

const OTHERS: Table = {
  zig: group({
    'build build-* test run fmt cc c++ ast-check translate-c init': builds('-o -p --prefix'),
    fetch: INSTALL,
    'version env targets help': 'nothing',
  }),
  swift: group({
    'build test run format': CODE,
    package: group({ 'resolve update': INSTALL }, CODE),
    'package-registry': group({ publish: PUBLISHES }),
  }),
  swiftc: builds('-o'),
  'swiftlint swiftformat swift-format xcodegen xcpretty xcbeautify': CODE,
  xcodebuild: { ...builds('-derivedDataPath -archivePath -exportPath -resultBundlePath'), style: 'words' },
  xcrun: {
    values: '-sdk --sdk --toolchain',
    optionsEndAfter: 0,
    commands: {
      simctl: group({
        'list listapps get_app_container': 'nothing',
        'boot launch install terminate shutdown io openurl': CODE,
        'erase delete': fitting('all', /^all$/, { danger: 'data.reset' }, SYSTEM),
        uninstall: SYSTEM,
      }),
    },
    does: unless('-f --find', { wraps: 0 }),
  },
  'pod carthage tuist': group({
    'install update bootstrap deintegrate init': INSTALL,
    'build generate test lib spec': CODE,
    'outdated search list env version': ASKS,
    'repo cache': group({ list: 'nothing', push: PUBLISHES }, SYSTEM),
    trunk: group({ push: PUBLISHES, 'delete deprecate': WITHDRAWS }),
  }),
  'cabal stack': group({
    'build test bench run repl haddock clean configure check sdist freeze init v2-build v2-test v2-run': CODE,
    exec: runner(),
    'list info path ls outdated': 'nothing',
    'install update setup upgrade': CHANGES_NAMED,
    upload: PUBLISHES,
  }),
  'ghc hlint ormolu fourmolu ocamlfind ocamlopt ocamlformat': builds('-o'),
  dune: group({ 'build test runtest exec fmt clean promote': CODE, install: SYSTEM }),
  'nim nimble crystal shards dub gleam elm': group({
    'c r compile build make check test spec run format tool docs': builds('-o --output'),
    'install add deps update': INSTALL,
    publish: PUBLISHES,
  }),
  'odin fpm spago lake': group({ 'build test check run exe lint clean bundle': CODE, 'update install': INSTALL }),
  'lean coqc rocq agda dafny z3 dmd solc slither iverilog vvp verilator yosys llc opt wat2wasm wasm2wat wasmtime': builds(
    '-o --output',
    '',
    { read: 'all' },
  ),
  'hardhat truffle anchor': group({
    'compile build test clean check coverage typechain': given('--network --provider.cluster', SENDS, CODE),
    'deploy migrate ignition verify': SENDS,
  }),
  'pio platformio': group({
    'run test check': { values: '-t --target -e', does: fitting('-t --target', /^(?!clean$|size$|compiledb$)/, 'outward', CODE) },
  }),
  'arduino-cli': group({ compile: given('-u --upload', 'outward', CODE), upload: 'outward' }),
  'idf.py west colcon gn': group({
    'build test gen size reconfigure': fitting('all', /flash/, 'outward', CODE),
    flash: 'outward',
  }),
  godot: given('--headless', CODE, 'unknown'),
  forge: group({
    'build test fmt coverage snapshot clean inspect doc': CODE,
    'install update remove': INSTALL,
    'script create': given('--broadcast', SENDS, CODE),
  }),
}

export const COMPILED: Table = { ...GO, ...RUST, ...C, ...OTHERS }
