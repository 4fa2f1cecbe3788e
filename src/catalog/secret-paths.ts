// Where secrets are kept. Paths have forward slashes, and are compared without regard to case.

/** Credential stores, below any user's home. A name also covers its backups, such as `config.bak`. */
export const HOME_STORES: readonly string[] = `
  .ssh .aws .gnupg .azure .kube .oci .password-store .docker/config.json .npmrc .yarnrc.yml .pypirc .netrc _netrc .git-credentials
  .pgpass .my.cnf .mylogin.cnf .vault-token .s3cfg .boto .terraformrc .terraform.d/credentials .cargo/credentials .gem/credentials
  .m2/settings-security.xml .composer/auth.json .pulumi/credentials.json .fly/config.yml .netlify/config.json .kaggle/kaggle.json
  .claude/.credentials.json .codex/auth.json .gemini/oauth_creds.json .cache/huggingface/token .databrickscfg .mozilla/firefox
  .config/gh .config/hub .config/glab-cli .config/gcloud .config/doctl .config/op .config/git/credentials .config/rclone
  .config/sops/age .config/containers/auth.json .config/github-copilot .config/composer/auth.json .config/stripe
  .config/google-chrome .config/chromium .local/share/keyrings .local/share/opencode/auth.json
  Library/Keychains Library/Cookies Library/Application\0Support/Google/Chrome Library/Application\0Support/Firefox
  AppData/Roaming/gcloud AppData/Roaming/GitHub\0CLI AppData/Roaming/gnupg AppData/Roaming/Mozilla/Firefox
  AppData/Roaming/Microsoft/Credentials AppData/Roaming/Microsoft/Protect AppData/Local/Microsoft/Credentials
  AppData/Local/Google/Chrome/User\0Data AppData/Local/Microsoft/Edge/User\0Data`
  .trim()
  .split(/\s+/)
  .map((store) => store.replaceAll('\0', ' '))

const HOME_STORE = new RegExp(`^(?:${HOME_STORES.map((store) => store.replaceAll('.', '\\.')).join('|')})(?:$|/|[.~][^/]*$)`, 'i')
const NOT_SECRET = /\.pub$|\/known_hosts[^/]*$|^\.kube\/(?:http-)?cache(?:\/|$)/i
const SYSTEM_STORE =
  /^(?:\/private)?\/etc\/(?:g?shadow-?|master\.passwd|ssh\/ssh_host_\w+_key|ssl\/private(?:\/.*)?|krb5\.keytab)$|^(?:\/var)?\/run\/secrets\/(?!.*\/(?:namespace|ca\.crt)$).+|^\/proc\/[^/]+\/(?:environ|mem)$|^[a-z]:\/windows\/system32\/config\/(?:sam|security|system)$/i

/** `relative` starts below a home folder. */
export const isHomeStore = (relative: string): boolean => HOME_STORE.test(relative) && !NOT_SECRET.test(relative)
export const isSystemStore = (path: string): boolean => SYSTEM_STORE.test(path)

/** Below `$DSH_HOME`: what the agent may not even read. */
export const HOST_SECRETS: readonly string[] = ['perm-gate', '.credentials.yaml', 'credentials.yaml', '.env']

/** One name for each kind of secret file, to try a search's name patterns on. */
export const SECRET_NAME_SAMPLES: readonly string[] = [
  '.env',
  '.env.local',
  'id_rsa',
  'id_ed25519',
  'credentials',
  'server.key',
  'server.pem',
]

const TEMPLATE = /(?:^|[._-])(?:example|sample|template|tmpl|tpl|dist|defaults?|schema|enc|encrypted|vault)(?:$|[._-])/i
const SOURCE_OR_PUBLIC = /\.(?:pub|[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|[ch]|cpp|md|rst|html|pyc|asc|gpg|age)$/i
const CERTIFICATE = /(?:^|[._-])(?:ca|cacerts?|certs?|certificates?|chain|fullchain|bundle|roots?|public|pub|csr|crl)(?:[._-]|$)/i
const SECRET_FILE = [
  /^\.env(?:$|[._-])|\.env$|^\.dev\.vars$/,
  /(?:^|_)(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?(?:$|~|[.-](?:bak|backup|old|orig|copy|tmp|save|\d+)$)|^id_(?:rsa|dsa|ecdsa|ed25519)/,
  /\.(?:key|p12|pfx|p8|ppk|jks|keystore|kdbx?|keychain(?:-db)?|tfstate(?:\.backup)?|ovpn)$/,
  /^\.?(?:secrets?|credentials?)(?:[._-](?:local|dev|prod|production|staging))?\.(?:json|ya?ml|toml|ini|properties)$/,
  /^(?:.*[._-])?service[._-]?account(?:[._-].*)?\.json$|^client_secret.*\.json$|firebase-adminsdk.*\.json$/,
  /^(?:\.netrc|_netrc|\.git-credentials|\.pypirc|\.pgpass|\.my\.cnf|\.vault-token|\.vault[_-]pass.*|\.htpasswd|\.secrets|kubeconfig)$/,
  /^\.(?:bash|zsh|psql|mysql)_history$/,
].map((pattern) => pattern.source)
const SECRET_NAME = new RegExp(SECRET_FILE.join('|'), 'i')

/** Whether a file is a project's secret by its name, wherever it lies. */
export function isProjectSecret(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1)
  if (/\.pem$/i.test(name)) return /key|priv/i.test(name.replace(/pub(?:lic)?[._-]?key/i, '')) || !CERTIFICATE.test(name)
  if (SECRET_NAME.test(name))
    return name === '.vault-token' || /^\.vault[_-]|\.kdbx?$/i.test(name) || !(TEMPLATE.test(name) || SOURCE_OR_PUBLIC.test(name))
  return /\/\.aws\/credentials$|\/\.kube\/config$|\/\.docker\/config\.json$/i.test(path)
}

/** Files that hold plain settings in most projects, and a secret in some. */
export const MAY_HOLD_SECRET = /\/(?:\.npmrc|\.yarnrc\.yml|\.envrc|[^/]*\.tfvars)$/i
/** A line of such a file that gives a secret's value, rather than naming a variable. */
export const SECRET_SETTING = /(?:token|password|secret|_auth|_key)["']?[ \t]{0,8}[=:][ \t]{0,8}["']?[\w+/=.-]{8}/i

export const DOTENV = /(?:^|\/)(?:\.env(?:\.[\w.-]+)?|[\w.-]+\.env)$/
const NAME_LISTERS = [
  /^cut (?:-d ?= -f ?1|-f ?1 -d ?=)$/,
  /^awk -F ?= (?:\/\^?[\w=[\]-]+\/ ?)?\{ ?print \$1 ?\}$/,
  /^sed (?:-E )?s\/=\.\*\$?\/[\w=*<>. -]*\/g?$/,
  /^grep (?:-o|-oE|-Eo|-E -o|-o -E) \^\[(?:A-Z|a-z|0-9|_)+\][*+]=?$/,
]

/** Whether the command prints only the names in the one file of `NAME=value` lines that it ends with. */
export function showsOnlyNames(argv: readonly string[]): boolean {
  const command = argv.slice(0, -1).join(' ')
  return NAME_LISTERS.some((lister) => lister.test(command))
}
