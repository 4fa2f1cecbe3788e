// Reads a URL, `host:port` or `user@host:path` that may have unknown parts.
import { DEFAULT_PORTS } from '../catalog/network.ts'
import type { NetworkEffect } from '../model/effect.ts'
import { display } from '../model/marks.ts'

export type Address = Pick<NetworkEffect, 'host' | 'port' | 'scheme' | 'route'>

const PARTS = /^(?:([a-z][a-z\d+.-]*):\/\/)?(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:]*)(?::([^/?#]*))?([^?#]*)/i

/** The host is undefined when any part of it is unknown. */
export function parseAddress(text: string): Address {
  const [, written, name = '', port, route] = PARTS.exec(display(text)) ?? []
  const scheme = written?.toLowerCase()
  // `URL` gives one spelling to the many that an IP address has.
  const usable = !name.includes('…') && URL.canParse(`http://${name}`)
  const host = usable ? new URL(`http://${name}`).hostname.replace(/^\[|\]$|\.$/g, '') : undefined
  const number = port ? (/^\d+$/.test(port) ? Number(port) : undefined) : DEFAULT_PORTS[scheme ?? '']
  return { host, port: number, scheme, route: route || undefined }
}
