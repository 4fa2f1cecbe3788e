// Dangers in the text that a call carries: its code, and what it would write.
import type { Danger } from './danger.ts'

export const CODE_DANGERS: readonly Danger[] = [
  {
    id: 'awk.system-dynamic',
    kind: 'finding',
    finding: 'unreadable',
    consequence: { en: 'Awk would run commands that it builds from its input', zh: 'awk 会运行它根据输入拼出的命令' },
    advice: {
      en: "Print the commands first, as with `awk '{ print $1 }' README.md`, and then run the ones that you mean",
      zh: "先把命令打印出来，例如 `awk '{ print $1 }' README.md`，再运行确实需要的那些",
    },
    match: [
      `awk '{ system("rm " $1) }' README.md`,
      `awk '{ print | $1 }' README.md`,
      `awk '{ c = "cat " $1; c | getline x }' README.md`,
    ],
    notMatch: [
      `awk 'BEGIN { system("date") }'`,
      `awk '{ print "system(" $1 ")" }' README.md`,
      `awk '{ print $2 | "sort" }' README.md`,
    ],
  },
]
