// Dangers in the text that a call carries: its code, and what it would write.
import { maskedSecret } from '../../model/masked-secret.ts'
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
  {
    id: 'secret.masked-write',
    kind: 'deny',
    consequence: {
      en: 'Writes the mask that stood for a secret, so the real value would be lost',
      zh: '会把代替密钥显示的遮盖标记写入文件，真实的值将会丢失',
    },
    advice: {
      en: 'The file holds the real value where you saw the mask. Edit only the text around it, or copy the file with a command.',
      zh: '你看到遮盖标记的地方，文件里是真实的值。请只编辑它周围的文字，或用命令复制文件。',
    },
    match: [
      { tool: 'write', args: { file_path: 'src/app.ts', content: `const key = '${maskedSecret('API_KEY')}'` } },
      `echo 'key: ${maskedSecret('token')}' > settings.yml`,
    ],
    notMatch: [`grep -rF '${maskedSecret('token')}' src`, `echo 'key: ***' > settings.yml`],
  },
]
