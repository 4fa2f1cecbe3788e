// Cmdlets for files and the items of other drives.
import type { Cmdlet, Cmdlets } from './spec.ts'

const PATHS = 'literalpath|pspath|lp filter include exclude credential'
const CONTENT = `${PATHS} encoding stream`
/** Options as cmd or a GNU program has them: `rd /s /q`, `rm --force`. */
const FOREIGN_OPTIONS =
  /^(?:rd|rmdir|del|erase|dir|copy|move)(?= ).* (?:\/(?:[a-z]|[ao]:?-?[a-z]{1,3}))+(?: |$)|^(?:rm|ls|cp|mv|cat|rmdir)(?= ).* --[a-z]/i

const exports = (values: string, switches = ''): Cmdlet => ({
  takes: 'path|filepath',
  values: `literalpath|pspath|lp inputobject encoding ${values}`,
  switches: `append force noclobber|nooverwrite nonewline ${switches}`,
  reader: 'outFile',
})
const reading = (values = ''): Cmdlet => ({
  takes: 'path|filepath',
  values: `literalpath|pspath|lp ${values}`,
  pipes: true,
  does: { read: '-path' },
})
const looking = (values = '', switches = ''): Cmdlet => ({
  takes: 'path|filepath',
  values: `${PATHS} ${values}`,
  switches,
  reader: 'properties',
})

export const ITEM_CMDLETS: Cmdlets = {
  'get-childitem|gci|ls|dir': {
    takes: 'path filter',
    values: `${PATHS} depth attributes`,
    switches: 'recurse|s|r force name directory|ad file|af hidden|ah|h readonly|ar system|as followsymlink codesigningcert',
    namesakes: 'ls',
    unless: FOREIGN_OPTIONS,
    reader: 'children',
  },
  'get-item|gi resolve-path|rvpa convert-path|cvpa': {
    takes: 'path',
    values: `${PATHS} stream relativebasepath`,
    switches: 'force relative',
    reader: 'item',
  },
  'test-path': looking('pathtype|type olderthan newerthan', 'isvalid'),
  'get-itemproperty|gp get-itempropertyvalue|gpv': { ...looking(), takes: 'path name' },
  'get-acl get-authenticodesignature get-filehash': looking('algorithm inputstream'),
  'get-content|gc|cat|type': {
    takes: 'path',
    values: `${CONTENT} totalcount|first|head tail|last readcount delimiter`,
    switches: 'raw wait force asbytestream',
    namesakes: 'cat',
    unless: FOREIGN_OPTIONS,
    reader: 'content',
  },
  'select-string|sls': {
    takes: 'pattern path',
    values: 'literalpath|pspath|lp inputobject include exclude context encoding culture',
    switches: 'simplematch casesensitive quiet list notmatch allmatches raw noemphasis',
    reader: 'search',
  },
  'import-csv|ipcsv import-clixml import-powershelldatafile format-hex|fhx get-pfxcertificate': reading(
    'delimiter header encoding count offset inputobject',
  ),
  'select-xml': { ...reading('content xml namespace'), takes: 'xpath path', pipes: undefined },
  'join-path': { takes: 'path|pspath childpath', values: 'additionalchildpath', switches: 'resolve', reader: 'joinPath' },
  'split-path': {
    takes: 'path',
    values: 'literalpath|pspath|lp',
    switches: 'parent leaf leafbase extension qualifier noqualifier resolve isabsolute',
    reader: 'splitPath',
  },

  'remove-item|ri|rm|del|erase|rd|rmdir': {
    takes: 'path',
    values: `${PATHS} stream`,
    switches: 'recurse force',
    namesakes: 'rm rmdir',
    unless: FOREIGN_OPTIONS,
    reader: 'remove',
  },
  'copy-item|cpi|cp|copy': {
    takes: 'path destination',
    values: `${PATHS} tosession fromsession`,
    switches: 'recurse force container passthru',
    namesakes: 'cp',
    unless: FOREIGN_OPTIONS,
    reader: 'copy',
    gives: 'nothing',
  },
  'move-item|mi|mv|move': {
    takes: 'path destination',
    values: PATHS,
    switches: 'force passthru',
    namesakes: 'mv',
    unless: FOREIGN_OPTIONS,
    reader: 'move',
    gives: 'nothing',
  },
  'rename-item|rni|ren': {
    takes: 'path newname',
    values: 'literalpath|pspath|lp',
    switches: 'force passthru',
    reader: 'rename',
    gives: 'nothing',
  },
  'new-item|ni mkdir|md': {
    takes: 'path',
    values: 'name itemtype|type value|target credential',
    switches: 'force',
    reader: 'create',
  },
  'new-temporaryfile': { reader: 'temporaryFile' },
  // Since PowerShell 7, `sc` is the service controller.
  'set-content|sc set-item|si': {
    takes: 'path value',
    values: CONTENT,
    switches: 'force nonewline passthru asbytestream',
    unless:
      /^sc (?:\\\\\S+ )?(?:query(?:ex)?|qc|start|stop|pause|continue|create|config|delete|failure|description|sdset|sdshow)(?: |$)/i,
    reader: 'setContent',
    gives: 'nothing',
  },
  'add-content|ac': {
    takes: 'path value',
    values: CONTENT,
    switches: 'force nonewline passthru asbytestream',
    reader: 'addContent',
    gives: 'nothing',
  },
  'clear-content|clc clear-item|cli': {
    takes: 'path',
    values: CONTENT,
    switches: 'force',
    reader: 'clearContent',
    gives: 'nothing',
  },
  'out-file': { ...exports('width'), takes: 'path|filepath encoding' },
  'tee-object|tee': exports('variable'),
  'export-csv|epcsv export-clixml start-transcript': exports(
    'delimiter depth usequotes quotefields',
    'notypeinformation|nti useculture',
  ),
  'set-itemproperty|sp new-itemproperty remove-itemproperty|rp clear-itemproperty|clp rename-itemproperty|rnp': {
    takes: 'path name value',
    values: `${PATHS} type|propertytype newname`,
    switches: 'force passthru',
    reader: 'changeProperty',
  },
  'set-acl unblock-file': {
    takes: 'path aclobject',
    values: PATHS,
    pipes: true,
    does: { permissions: '-path' },
    gives: 'nothing',
  },
  'compress-archive': {
    takes: 'path destinationpath',
    values: 'literalpath|pspath compressionlevel',
    switches: 'force update passthru',
    pipes: true,
    does: [
      { read: '-path', recursive: true },
      { when: { has: '-force' }, does: { replace: '-destinationpath' }, otherwise: { edit: '-destinationpath' } },
    ],
  },
  'expand-archive': {
    takes: 'path destinationpath',
    values: 'literalpath|pspath',
    switches: 'force passthru',
    pipes: true,
    does: [{ read: '-path' }, { prints: 'derived' }, { edit: '-destinationpath', recursive: true, or: '.' }],
  },
  'invoke-item|ii': { takes: 'path', values: PATHS, reader: 'openItem' },
}
