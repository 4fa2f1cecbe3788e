// Decodes the payloads of `-EncodedCommand`, `FromBase64String` and `certutil -decode`, so that they are judged as text.
import { hasMark } from '../../model/marks.ts'

const ENCODINGS: Readonly<Record<string, BufferEncoding>> = {
  utf8: 'utf8',
  ascii: 'latin1',
  default: 'utf8',
  latin1: 'latin1',
  unicode: 'utf16le',
}

/** Undefined when the text is partly unknown or is not Base64. */
export function decodeBase64(text: string, encoding: BufferEncoding): string | undefined {
  const digits = text.replace(/\s+/g, '')
  return /^[A-Za-z\d+/]*={0,2}$/.test(digits) ? Buffer.from(digits, 'base64').toString(encoding) : undefined
}

/** `bytes` has one character for each byte. `encoding` is a property of `Text.Encoding`, in lower case. */
export function decodeBytes(bytes: string, encoding: string): string | undefined {
  return hasMark(bytes) || !Object.hasOwn(ENCODINGS, encoding)
    ? undefined
    : Buffer.from(bytes, 'latin1').toString(ENCODINGS[encoding])
}
