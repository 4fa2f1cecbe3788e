// Why a call is neither routine nor dangerous. What becomes of it is up to `defaultAction` and the tier.
import type { Wording } from '../model/language.ts'

export const RESIDUALS = {
  push: { en: 'Pushes commits to a remote', zh: '向远程仓库推送提交' },
  send: { en: 'Sends data to a server', zh: '向服务器发送数据' },
  fetch: { en: 'Fetches from another host', zh: '从其他主机获取内容' },
  outward: { en: 'Changes something beyond this project', zh: '更改本项目之外的资源' },
  remote: { en: 'Changes files on another machine or in a container', zh: '更改另一台机器或容器中的文件' },
  'outside-write': { en: 'Changes files outside the workspace', zh: '更改工作区之外的文件' },
  'other-project': { en: 'Builds or changes a project outside the workspace', zh: '构建或更改工作区之外的项目' },
  'unknown-path': { en: 'Writes to a path that is only known when it runs', zh: '写入运行时才能确定的路径' },
  device: { en: 'Reads a raw device', zh: '读取原始设备' },
  'git-folder': { en: "Changes git's own files", zh: '更改 git 自身的文件' },
  'secret-edit': { en: 'Edits a file that holds secrets', zh: '编辑保存密钥的文件' },
  'system-change': { en: 'Installs or configures something outside the project', zh: '在项目之外安装或配置软件' },
  kill: { en: 'Stops a process', zh: '终止进程' },
  'code-config': { en: 'Sets up code that will run later', zh: '设置稍后会运行的代码' },
  unknown: { en: 'Runs a program or tool that the gate does not know', zh: '运行门禁不认识的程序或工具' },
  'script.changed': { en: 'Runs a script that the same call changes first', zh: '运行同一调用中刚被修改的脚本' },
  narrowed: { en: 'Is ordinary work, which the settings do not let run unasked', zh: '属于常规操作，但当前设置不允许直接运行' },
} as const satisfies Record<string, Wording>

export type Residual = keyof typeof RESIDUALS

export const isResidual = (rule: string): rule is Residual => Object.hasOwn(RESIDUALS, rule)
