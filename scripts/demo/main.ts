// npm run demo [-- --web]
import { parseArgs } from 'node:util'
import prepare from '../harness/prepare.ts'
import { createDemoHost, playInBrowser, playInTerminal } from './demo.ts'

const { values } = parseArgs({ options: { web: { type: 'boolean' } } })

console.log('Installing DSH and packing the plugin…')
prepare()
const host = await createDemoHost()
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void host.remove().then(() => process.exit()))
try {
  await (values.web ? playInBrowser : playInTerminal)(host, console.log)
} finally {
  await host.remove()
}
