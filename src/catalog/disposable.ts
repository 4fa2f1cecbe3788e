// Names that tools regenerate. A name alone proves nothing: the folder must also hold no tracked file and no `.git`.

const FOLDERS = new Set(
  `node_modules bower_components .pnpm-store dist dist-ssr build out target obj coverage htmlcov .nyc_output
   .cache .parcel-cache .turbo .vite .next .nuxt .output .svelte-kit .astro .angular .docusaurus .expo .swc .nx storybook-static
   playwright-report test-results __pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .tox .nox .eggs .venv venv
   .ipynb_checkpoints .gradle .kotlin .dart_tool .build _build .zig-cache zig-cache zig-out cmakefiles deriveddata pods
   .sass-cache .jekyll-cache _site .stack-work dist-newstyle elm-stuff`.split(/\s+/),
)
const FOLDER_SHAPE = /\.egg-info$|^cmake-build-/
const FILE_SHAPE = /\.(?:py[co]|o|class|tsbuildinfo)$|^\.(?:ds_store|eslintcache|stylelintcache|coverage)$|^thumbs\.db$/

/** Whether an entry of this name, with everything in it, is of a kind that a build or install makes again. */
export function isRegenerableName(name: string): boolean {
  const lower = name.toLowerCase()
  return FOLDERS.has(lower) || FOLDER_SHAPE.test(lower) || FILE_SHAPE.test(lower)
}

/** `relative` starts below the workspace root, so that the names of the workspace's own parents do not count. */
export function isRegenerablePath(relative: string): boolean {
  const names = relative.split('/')
  return !names.includes('.git') && names.some(isRegenerableName)
}
