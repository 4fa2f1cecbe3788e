// Fails when an import runs against the layering in docs/architecture.md. The linter finds cycles.
import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'

const MAY_IMPORT: Record<string, string[]> = {
  model: [],
  catalog: ['model'],
  text: ['model', 'catalog'],
  machine: ['model'],
  config: ['model', 'catalog', 'text', 'machine'],
  analysis: ['model', 'catalog', 'machine'],
  policy: ['model', 'catalog', 'machine', 'config'],
  store: ['model', 'text', 'machine'],
  settle: ['model', 'text', 'config', 'store'],
  engine: ['model', 'catalog', 'text', 'machine', 'config', 'analysis', 'policy', 'store', 'settle'],
  client: ['model', 'text'],
}
const IMPORT = /^(?:import|export)(\s+type\b)?[^'=]*?'([^']+)'|\bimport\('([^']+)'\)/gm

function layerOf(file: string): string {
  const [top = '', folder = ''] = file.split('/')
  return top === 'src' ? folder : top
}

function faultOf(file: string, specifier: string, typesOnly: boolean): string | undefined {
  const from = layerOf(file)
  if (specifier.startsWith('@deepseek-ai/')) {
    if (from === 'client' || (from === 'host' && typesOnly)) return undefined
    return "only src/host may name the host's packages, and only for types"
  }
  if (!specifier.startsWith('.')) return undefined
  const to = layerOf(posix.join(posix.dirname(file), specifier))
  if (to === from || to === 'package.json' || from === 'host' || from === 'cli' || (from === 'client' && typesOnly))
    return undefined
  return MAY_IMPORT[from]?.includes(to) ? undefined : `${from} may not import ${to}`
}

const files = ['src', 'client']
  .filter((top) => readdirSync('.').includes(top))
  .flatMap((top) => readdirSync(top, { recursive: true, encoding: 'utf8' }).map((name) => `${top}/${name.replaceAll('\\', '/')}`))
  .filter((file) => /\.tsx?$/.test(file) && !file.includes('node_modules'))

const faults = files.flatMap((file) =>
  [...readFileSync(file, 'utf8').matchAll(IMPORT)].flatMap(([, typesOnly, named, dynamic]) => {
    const specifier = named ?? dynamic ?? ''
    const fault = faultOf(file, specifier, typesOnly !== undefined)
    return fault ? [`${file}: ${specifier}: ${fault}`] : []
  }),
)
console.log(faults.join('\n') || `Import directions hold in ${files.length} files.`)
process.exitCode = faults.length > 0 ? 1 : 0
