// How the presets read in the host's picker, which shows a name as it is and gives no warning for a missing sandbox.
import type { Wording } from '../model/language.ts'
import type { Preset } from '../model/preset.ts'

export const PRESET_WORDING: Readonly<Record<Preset, { readonly name: Wording; readonly description: Wording }>> = {
  permissive: {
    name: { en: 'Gate', zh: '门禁' },
    description: {
      en: 'Routine work runs in the sandbox. You are asked about the rest.',
      zh: '常规操作在沙箱内直接执行，其余操作先询问你。',
    },
  },
  'permissive-full': {
    name: { en: 'Gate (no sandbox)', zh: '门禁（无沙箱）' },
    description: {
      en: 'Routine work runs with no sandbox. You are asked about the rest.',
      zh: '常规操作不经沙箱直接执行，其余操作先询问你。',
    },
  },
  'permissive-snet': {
    name: { en: 'Gate: no model', zh: '门禁·不用模型' },
    description: {
      en: 'Routine work runs in the sandbox. You are asked about the rest, and no model is.',
      zh: '常规操作在沙箱内直接执行，其余操作只询问你，不调用模型。',
    },
  },
  'permissive-mech': {
    name: { en: 'Gate: unattended (no sandbox)', zh: '门禁·无人值守（无沙箱）' },
    description: {
      en: 'Never asks. Dangerous calls are blocked, and the rest run with no sandbox.',
      zh: '从不询问。危险操作被拦截，其余操作不经沙箱直接执行。',
    },
  },
  'permissive-yolo': {
    name: { en: 'Gate: YOLO (no sandbox)', zh: '门禁·YOLO（无沙箱）' },
    description: {
      en: 'Never asks. Dangerous calls are blocked, a model reviews unfamiliar ones, and there is no sandbox.',
      zh: '从不询问。危险操作被拦截，陌生操作由模型审核，不使用沙箱。',
    },
  },
  'auto-review': {
    name: { en: 'Gate: auto review', zh: '门禁·自动审核' },
    description: {
      en: 'A model reviews all but reads and edits, in the sandbox. You can overrule it.',
      zh: '读取和编辑之外的操作都由模型审核，在沙箱内执行。你可以推翻其结论。',
    },
  },
  'guarded-full-access': {
    name: { en: 'Gate: dangers only (no sandbox)', zh: '门禁·仅拦危险（无沙箱）' },
    description: {
      en: 'Only dangerous calls are stopped. The rest run with no sandbox.',
      zh: '只拦下危险操作，其余操作不经沙箱直接执行。',
    },
  },
}
