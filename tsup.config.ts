import { defineConfig } from 'tsup'

const REQUIRE = "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);"

// Libraries are bundled: the host then installs nothing else, runs no install script, and loads a few files at start.
export default defineConfig({
  entry: { index: 'src/host/index.ts', presets: 'src/host/presets.ts', core: 'src/engine/core.ts', cli: 'src/cli/main.ts' },
  outDir: 'lib',
  format: 'esm',
  target: 'node20',
  splitting: true,
  clean: true,
  silent: true,
  // Less text for the host to parse at its start, and to hold.
  minify: true,
  removeNodeProtocol: false,
  // Bundled CommonJS libraries use __filename, and call require() for Node's own modules through one helper of esbuild's.
  define: { __filename: 'import.meta.url' },
  plugins: [
    { name: 'require', renderChunk: (code) => (code.includes('Dynamic require of') ? { code: REQUIRE + code } : undefined) },
  ],
})
