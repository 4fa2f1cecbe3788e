import { defineConfig } from 'vitest/config'

const BOOTS_A_HOST = ['test/**/*.host.test.ts', 'test/browser/**/*.test.ts']

// The host is installed and the plugin packed only when a file of the `host` project is about to run.
export default defineConfig({
  test: {
    projects: [
      {
        test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: BOOTS_A_HOST, testTimeout: 60_000, hookTimeout: 120_000 },
      },
      {
        test: {
          name: 'host',
          include: BOOTS_A_HOST,
          globalSetup: 'scripts/harness/prepare.ts',
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
})
