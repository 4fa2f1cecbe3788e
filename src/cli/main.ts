#!/usr/bin/env node
import { createMachine } from '../machine/node-machine.ts'
import { run } from './program.ts'

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})
await run(process.argv.slice(2), createMachine())
