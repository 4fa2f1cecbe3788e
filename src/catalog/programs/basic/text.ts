// Programs that show, search and transform text, with their ways to write a file or run a command.
import type { Action, Does, Spec, Table } from '../spec.ts'

const filter = (values: string, ...more: Action[]): Spec => ({ values, does: [{ read: 'all' }, { prints: 'derived' }, ...more] })
const lines = (values: string, ...more: Action[]): Spec => ({ values, does: [{ read: 'all' }, { prints: 'lines' }, ...more] })
/** Sees the content, but shows only a figure about it. */
const MEASURES: Does = [{ list: 'all' }, { prints: 'number' }]

const GREP_VALUES =
  '-e --regexp -f --file -m --max-count -A -B -C --after-context --before-context --context -d -D --include --exclude --exclude-dir --exclude-from --label'
const RIPGREP_VALUES = `-e --regexp -f --file -m --max-count -A -B -C --after-context --before-context --context -g --glob --iglob
  -t --type -T --type-not --type-add -r --replace -j --threads -M --max-columns -d --max-depth --max-filesize -E --encoding
  --color --colors --sort --sortr --pre --pre-glob --ignore-file --ignore --ignore-dir -G`

export const TEXT: Table = {
  'cat gcat': { reader: 'cat' },
  tee: { reader: 'tee' },
  sponge: { when: { has: '-a' }, does: { append: 'all' }, otherwise: { replace: 'all' } },
  'head tail ghead gtail': lines('-n --lines -c --bytes -s --pid'),
  'sort gsort': lines(
    '-k --key -t --field-separator -o --output -S -T --compress-program',
    { replace: '-o --output' },
    { shell: '--compress-program' },
  ),
  uniq: { values: '-f -s -w', does: [{ read: 'first' }, { prints: 'lines' }, { replace: 1 }] },
  'tac less more most zcat gzcat bzcat xzcat zstdcat zless': lines('-p -P -x'),
  'bat batcat glow': filter('-l --language -r --line-range --style --theme -H'),
  nl: filter('-b -d -f -h -i -l -n -s -v -w'),
  cut: filter('-b -c -d --delimiter -f --fields --output-delimiter'),
  'paste join comm column fold fmt pr expand unexpand rev tsort numfmt look col': filter('-w -o -j -e'),
  'gron html2text diffstat uchardet': filter(''),
  'htmlq pup': {
    values: '-f --filename --file -o --output',
    does: [{ read: '-f --filename --file' }, { prints: 'derived' }, { replace: '-o --output' }],
  },
  xsltproc: filter('-o --output', { replace: '-o --output' }),
  'od hexdump hd strings': filter('-A -j -N -t -n -s -e'),
  'tr bc dc envsubst ts choose getopt': { prints: 'derived' },
  iconv: filter('-f -t -o --output', { replace: '-o --output' }),
  'dos2unix unix2dos': { edit: 'all' },
  'split csplit': {
    values: '-l -b -n -a -C -f',
    does: [{ read: 'first' }, { append: 1, or: 'xaa' }, { when: { has: '--filter' }, does: { shell: '--filter' } }],
  },
  'wc cksum sum md5 md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum b3sum cloc tokei scc sloccount': MEASURES,
  shasum: { values: '-a --algorithm', does: MEASURES },
  cmp: { list: 'all' },
  'diff colordiff wdiff icdiff sdiff diff3 delta difft': {
    values: '-x --exclude -X -I -U -C -W -L --label',
    does: [
      { when: { has: '-q --brief' }, does: { list: 'all' }, otherwise: { read: 'all', recursive: '-r --recursive' } },
      { prints: 'derived' },
    ],
  },
  patch: {
    values: '-p -i --input -o --output -d --directory -r -F -z',
    does: [{ chdir: '-d --directory' }, { reader: 'patch' }],
  },
  'base64 base32 basenc xxd': { values: '-w --wrap -b -i --input -o --output -c -g -l -s', does: { reader: 'codec' } },

  'grep egrep fgrep ggrep zgrep zegrep bzgrep xzgrep pcregrep pcre2grep': { values: GREP_VALUES, does: { reader: 'grep' } },
  'rg ag ack': { values: RIPGREP_VALUES, does: [{ shell: '--pre' }, { reader: 'grep' }] },
  'sed gsed': {
    values: '-e --expression -f --file -l --line-length',
    attached: '-i -I',
    flags: '--in-place --quiet --silent --sandbox',
    does: { reader: 'sed' },
  },
  'jq gojq jaq': { values: '-f --from-file -L --indent', pairs: '--arg --argjson --slurpfile --rawfile', does: { reader: 'jq' } },
  'yq xq tomlq': { values: '-o --output-format -p --input-format -I --indent', pairs: '--arg', does: { reader: 'jq' } },
  sd: { values: '-f --flags -n --max-replacements', does: { reader: 'sd' } },
  'apply_patch applypatch': { reader: 'applyEnvelope' },
  xmllint: filter('--xpath --output -o --schema', { replace: '--output -o' }),
  'vi vim nvim ex': { values: '-c --cmd -u', does: [{ reader: 'unreadCode' }, { edit: 'last' }] },
  'nano emacs ed': [{ reader: 'unreadCode' }, { edit: 'last' }],
}
