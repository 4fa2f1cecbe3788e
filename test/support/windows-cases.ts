// Reads the tables in test/analysis/windows/cases. A line `## outcome` says what the calls below it must come to:
// `routine`, `residual`, or the id of a rule. A call's further lines start with `| `.
import { readFileSync } from 'node:fs'

export function casesIn(name) {
  const cases = []
  let outcome
  for (const line of readFileSync(new URL(`../analysis/windows/cases/${name}.txt`, import.meta.url), 'utf8').split('\n')) {
    if (line.startsWith('## ')) outcome = line.slice(3)
    else if (line.startsWith('| ')) cases.at(-1).command += `\n${line.slice(2)}`
    else if (line !== '') cases.push({ command: line, outcome })
  }
  return cases
}
