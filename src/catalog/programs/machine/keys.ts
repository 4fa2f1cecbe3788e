// Keychains, password managers and cryptography. Using a key is not reading it; showing or exporting one is.
import { ASKS, given, group, REVEALS, SECRET_OUTPUT, SENDS, SHELL_SETUP, SYSTEM, withOperand } from '../phrases.ts'
import type { Action, Spec, Table } from '../spec.ts'

const DESTROYS: Action[] = [SYSTEM, { danger: 'secret.destroy' }]
const OUT: Action = { replace: '-out -keyout' }
const transforms = (output: 'derived' | 'encoded'): Action[] => [{ read: '-in' }, { prints: output }, OUT]
/** Shows the public part of a key or certificate. */
const INSPECTS: Action[] = [{ list: '-in' }, OUT]

const OPENSSL: Spec = {
  style: 'words',
  values:
    '-in -out -keyout -key -inkey -CA -CAkey -CAfile -subj -days -config -connect -servername -newkey -pass -passin -passout -k',
  commands: {
    'version list ciphers help speed prime errstr passwd verify': 'nothing',
    'rand genrsa genpkey ecparam dhparam': OUT,
    'x509 req crl ca': INSPECTS,
    'dgst md5 sha1 sha256 sha384 sha512': [{ list: 'all' }, OUT],
    'rsa ec pkey pkcs8 pkcs12 dsa': given('-pubout -pubin -nokeys -check -modulus', INSPECTS, transforms('derived')),
    'enc base64 aes-* aes128 aes256 des3 chacha20 pkeyutl rsautl smime cms asn1parse': given(
      '-d -decrypt',
      transforms('encoded'),
      transforms('derived'),
    ),
    s_client: { reader: 'tlsClient' },
  },
}

const GPG: Spec = {
  values:
    '-o --output -r --recipient -u --local-user --homedir --keyserver --passphrase --passphrase-file --keyring --pinentry-mode',
  does: [
    given('--export-secret-keys --export-secret-key --export-secret-subkeys -d --decrypt', SECRET_OUTPUT),
    given('--delete-secret-keys --delete-secret-key --delete-secret-and-public-key --delete-secret-and-public-keys', DESTROYS),
    given('-e --encrypt -c --symmetric -s --sign --clearsign --enarmor --dearmor --store', [
      { read: 'all' },
      { prints: 'derived' },
      'local-change',
    ]),
    given('--send-keys', SENDS),
    {
      when: {
        lacks: `-h -k -K --list-keys --list-secret-keys --list-sigs --list-packets --fingerprint --verify --show-keys --export --card-status -d
          --decrypt -e --encrypt -c --symmetric -s --sign -b --detach-sign --clearsign --dearmor`,
      },
      does: SYSTEM,
    },
    { replace: '-o --output' },
  ],
}

export const KEYS: Table = {
  openssl: OPENSSL,
  'gpg gpg2': GPG,
  gpgconf: given('--kill --reload --launch', SYSTEM),
  'ssh-keygen': {
    values: '-f -t -b -C -N -P -R -F -E -m -s -I -n -V -Y -a -O',
    does: given(
      '-l -F -y -L -e -B -Y',
      'nothing',
      given('-R -H -A -s', SYSTEM, given('-h', 'nothing', { reader: 'makeSshKey' })),
    ),
  },
  'ssh-agent': { optionsEndAfter: 0, does: given('-k', 'kill', { wraps: 0, or: SHELL_SETUP }) },
  'ssh-add': given('-l -L', 'query', SYSTEM),
  'age rage': {
    values: '-o --output -r --recipient -R -i --identity',
    does: [{ read: 'all' }, given('-d --decrypt', SECRET_OUTPUT, { prints: 'derived' }), { replace: '-o --output' }],
  },
  sops: {
    values: '--output --age --kms --pgp --config --input-type --output-type --extract',
    commands: {
      'exec-env exec-file': { shell: 1 },
      decrypt: [SECRET_OUTPUT, { replace: '--output' }],
      'encrypt set rotate updatekeys': { edit: 'first' },
    },
    does: [given('-d --decrypt', SECRET_OUTPUT), given('-i --in-place', { edit: 'all' }), { replace: '--output' }],
  },
  mkcert: given('-CAROOT', 'nothing', SYSTEM),
  keytool: { style: 'words', does: given('-list -printcert', 'query', given('-delete', DESTROYS, SYSTEM)) },
  certbot: group({ certificates: 'query', 'delete revoke': DESTROYS }, SYSTEM),

  security: group({
    'find-generic-password find-internet-password': given('-w -g', SECRET_OUTPUT, 'query'),
    'dump-keychain export': SECRET_OUTPUT,
    'find-identity find-certificate list-keychains show-keychain-info verify-cert cms': 'query',
    'delete-*': DESTROYS,
    'add-* import create-keychain unlock-keychain lock-keychain set-* default-keychain': SYSTEM,
  }),
  'secret-tool keyring': group({ 'lookup search get': SECRET_OUTPUT, 'store set': SYSTEM, 'clear del': DESTROYS }),
  'pass gopass': group(
    { 'ls list find search version': 'query', 'insert edit init mv cp git': SYSTEM, 'rm remove delete': DESTROYS },
    withOperand('first', SECRET_OUTPUT, 'query'),
  ),
  op: {
    nouns: true,
    values: '--vault --account --env-file',
    commands: {
      run: { optionsEndAfter: 0, does: { wraps: 0 } },
      'list ls whoami': ASKS,
      'read get inject signin': REVEALS,
      'create edit share': SENDS,
      'delete rm remove': DESTROYS,
    },
  },
  'bw lpass': group({
    'status sync ls': ASKS,
    'get list show export unlock login': REVEALS,
    'create edit add': SENDS,
    'delete rm': DESTROYS,
  }),
  'docker-credential-*': group({ get: SECRET_OUTPUT, list: 'query', erase: DESTROYS }),
}
