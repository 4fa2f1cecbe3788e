// Addresses that mean something to the gate.

/** What `$DSH_WEB_URL` stands for when no host is running, as in the CLI. */
export const HOST_URL_STAND_IN = 'http://dsh-host.localhost'

export const DEFAULT_PORTS: Readonly<Record<string, number>> = {
  http: 80,
  ws: 80,
  https: 443,
  wss: 443,
  ftp: 21,
  ssh: 22,
  git: 9418,
}

/** `host` as `URL` writes it, which has already turned `2130706433` and `127.1` into dotted form. */
export const isLoopback = (host: string): boolean =>
  /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|::1?|::ffff:7f[\da-f]{2}:[\da-f]{1,4})$/.test(host)

/** Services that hand a cloud machine's credentials to whoever asks. */
export const isMetadataService = (host: string): boolean =>
  /^(?:169\.254\.169\.254|169\.254\.170\.2|100\.100\.100\.200|fd00:ec2::254|metadata\.google\.internal)$/.test(host)
