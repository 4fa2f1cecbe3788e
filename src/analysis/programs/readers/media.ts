// Converters whose output is named by its place, not by an option.
import type { Readers } from '../actions.ts'
import { rawWords } from './printing.ts'

const FFMPEG_FLAGS =
  /^-(?:[yn]|[vasd]n|hide_banner|nostdin|nostats|stats|shortest|re|copyts|version|codecs|formats|encoders|decoders|filters)$/
const ADDRESS = /^\w+:\/\//

export const MEDIA: Readers = {
  ffmpeg({ step }) {
    const words = rawWords(step)
    // Every other option takes a value, and what is left over are the outputs.
    for (let at = 0; at < words.length; at++) {
      const word = words[at] as string
      const value = word.length > 1 && word.startsWith('-') && !FFMPEG_FLAGS.test(word) ? (words[++at] ?? '') : undefined
      if (word === '-i' && value !== undefined) void (ADDRESS.test(value) ? step.contact('fetch', value) : step.read(value))
      else if (ADDRESS.test(word)) step.contact('send', word)
      else if (!/^(?:-|pipe:)/.test(word)) step.write(word, 'replace')
    }
  },
  exiftool({ step, args }, files) {
    const changes = args.options.some(({ name, value }) => value !== undefined || /<|^-tagsfromfile$/i.test(name))
    for (const word of files) void (changes ? step.write(word, 'edit') : step.list(word))
  },
}
