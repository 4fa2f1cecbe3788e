// Why a request from the page failed.
import type { Wording } from '../../model/language.ts'

export const FAILURES = {
  unanswered: {
    en: 'The host did not answer. Check that it is running, then try again.',
    zh: '宿主没有响应。请确认它正在运行后重试。',
  },
  foreign: { en: "Only the host's own page may make this request.", zh: '只有宿主自己的页面可以发出此请求。' },
  notLocal: { en: 'These settings open only on the machine that runs the host.', zh: '这些设置只能在运行宿主的机器上打开。' },
  login: { en: 'Sign in to the host again.', zh: '请重新登录宿主。' },
  tooManyPages: { en: 'Too many pages are open on this host.', zh: '此宿主上打开的页面过多。' },
  noRoute: { en: 'The gate has no such route. Reload the page.', zh: '门禁没有此接口，请刷新页面。' },
  method: (method: string) => ({ en: `This route needs a ${method}.`, zh: `此接口需要 ${method} 请求。` }),
  notJson: { en: 'The request must be JSON.', zh: '请求必须是 JSON。' },
  tooLarge: (kilobytes: number) => ({
    en: `A request must state its length, of at most ${kilobytes} KB.`,
    zh: `请求必须声明长度，且最大为 ${kilobytes} KB。`,
  }),
  invalid: (cause: string) => ({ en: `The request is not valid: ${cause}`, zh: `请求无效：${cause}` }),
  failed: (cause: string) => ({ en: `The gate failed: ${cause}`, zh: `门禁出错：${cause}` }),
  answered: { en: 'This question is no longer waiting.', zh: '该询问已不在等待中。' },
  notAllowable: {
    en: 'This call can no longer be allowed from here. Ask the agent to try it again.',
    zh: '已无法在此允许该调用。请让 Agent 重试。',
  },
} satisfies Record<string, Wording | ((...values: never[]) => Wording)>
