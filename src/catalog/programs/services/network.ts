// Programs that talk to other machines.
import { fitting, given, group, SYSTEM, unless } from '../phrases.ts'
import type { Spec, Table } from '../spec.ts'

export const CURL_BODIES = '-d --data --data-ascii --data-binary --data-urlencode --json'
export const CURL_OUTPUTS = '-D --dump-header -c --cookie-jar --trace --trace-ascii --stderr --etag-save --libcurl'

const CURL: Spec = {
  values: `${CURL_BODIES} ${CURL_OUTPUTS} --data-raw -F --form --form-string -T --upload-file -X --request -H --header -o --output --output-dir --url
    --url-query -u --user -A --user-agent -e --referer -b --cookie -K --config -x --proxy -U --proxy-user --socks5 --socks5-hostname --noproxy
    -m --max-time --connect-timeout --retry --retry-delay --retry-max-time -w --write-out -r --range -C --continue-at -E --cert --key --cacert
    --capath --resolve --connect-to --unix-socket --abstract-unix-socket --limit-rate --max-redirs --max-filesize --proto --proto-redir --interface
    --oauth2-bearer --aws-sigv4 --netrc-file -z --time-cond -Y -y -Q --quote --mail-from --mail-rcpt --tls-max --ciphers --variable`,
  does: { reader: 'curl' },
}

const WGET: Spec = {
  values: `-O --output-document -o --output-file -a --append-output -P --directory-prefix -i --input-file --post-data --post-file --body-data
    --body-file --method --header -U --user-agent --user --password -t --tries -T --timeout -w --wait -l --level -A --accept -R --reject -e
    --execute -D --domains --limit-rate --load-cookies --save-cookies --referer --ca-certificate --cut-dirs`,
  attached: '-n',
  does: { reader: 'wget' },
}

const SSH_VALUES = '-i -o -F -J -c -S -l'
const probes = (values: string): Spec => ({ values, does: { contact: 'query', at: 'first' } })
const loads: Spec = { does: ['outward', { contact: 'send', at: 'last' }] }

export const NETWORK: Table = {
  'curl curlie': CURL,
  'wget wget2': WGET,
  'http https xh xhs': {
    values: '-a --auth -A --auth-type -o --output -p --print --session --timeout --verify --proxy --raw --pretty',
    does: { reader: 'httpie' },
  },
  'aria2c yt-dlp youtube-dl': {
    values: '-o --out --output -d --dir -P --paths -f --format -x --exec',
    does: [
      { contact: 'fetch', at: 'all' },
      { replace: '-o --out --output' },
      { create: '-d --dir -P --paths' },
      { shell: '--exec' },
    ],
  },
  'lynx w3m links': { style: 'words', does: { contact: 'fetch', at: 'last' } },
  'grpcurl websocat wscat': {
    style: 'words',
    values: '-d -H -proto -import-path',
    does: { contact: 'send', at: 'first', carries: '-d' },
  },
  'ab wrk hey siege': loads,

  'ssh autossh mosh': {
    values: `${SSH_VALUES} -p -L -R -D -W -b -B -E -e -I -m -M -O -Q -w`,
    optionsEndAfter: 1,
    does: { reader: 'ssh' },
  },
  sshpass: { values: '-p -f -d -P', optionsEndAfter: 0, does: { wraps: 0 } },
  scp: { values: `${SSH_VALUES} -P`, does: { reader: 'scp' } },
  'sftp ftp lftp': { values: `${SSH_VALUES} -P -b -e -u`, does: { reader: 'sftp' } },
  rsync: {
    values: `-e --rsh --exclude --include -f --filter --exclude-from --include-from --files-from --rsync-path --port --bwlimit --timeout --chmod
      --chown --backup-dir --suffix --link-dest --compare-dest --log-file --password-file --max-size --min-size -T --temp-dir -B -M`,
    does: { reader: 'rsync' },
  },
  'ssh-copy-id': { values: '-i -p -o', does: { contact: 'send', at: 'last' } },
  'ssh-keyscan': probes('-p -t -T -f'),
  'nc ncat netcat telnet': { values: '-p -s -w -i -q -x -X -e --exec -c --sh-exec -G', does: { reader: 'netcat' } },
  socat: { style: 'words', does: { reader: 'socat' } },

  'ping ping6 traceroute traceroute6 tracepath mtr': probes('-c -i -W -w -t -s -I -m -n'),
  'dig nslookup host whois drill': { values: '-t -p', does: ['query', { reader: 'lookUpName' }] },
  'nmap masscan tcpdump tshark': { values: '-w', does: ['unknown', { replace: '-w' }] },
  'mail mailx sendmail mutt msmtp': { values: '-s -a -A -c -r', does: [{ read: '-a -A' }, { contact: 'send' }] },
  'ngrok cloudflared lt localtunnel': group({ 'version help': 'nothing' }, ['outward', { about: 'all' }]),
  tailscale: group({
    'status ip ping netcheck version whois': 'query',
    'down logout': { danger: 'system.network-down' },
    'up set serve funnel': SYSTEM,
  }),
  // A browser fetches the address; anything else starts a program that we cannot name.
  'open xdg-open': {
    values: '-a -b',
    does: unless('-R', fitting('all', /^https?:/, { contact: 'fetch', at: 'all' }, given('-h', 'nothing', 'unknown'))),
  },
}
