import { join } from 'node:path'
import { defineConfig } from 'tsup'

// The host serves one script per plugin, which hands its module loader a factory. React comes from the page.
export default defineConfig({
  entry: { client: join(import.meta.dirname, 'src/index.tsx') },
  tsconfig: join(import.meta.dirname, 'tsconfig.json'),
  outDir: join(import.meta.dirname, '../lib'),
  format: 'cjs',
  platform: 'browser',
  target: 'es2022',
  minify: true,
  silent: true,
  outExtension: () => ({ js: '.js' }),
  external: ['react', 'react/jsx-runtime'],
  loader: { '.css': 'text' },
  esbuildOptions: (options) => void (options.charset = 'utf8'),
  banner: { js: 'window.__ModuleLoader__.load({id:"dsh-perm-gate",factory(require){const module={exports:{}};' },
  footer: { js: 'return module.exports}});' },
})
