// .NET classes and COM objects, with the behaviour of their methods (see `src/analysis/powershell/methods.ts`).
// Names are in lower case, without `System.`; `*` stands for any other method, and `new` for the constructor.

type Methods = Readonly<Record<string, string>>

const FILE_METHODS: Methods = {
  'exists getattributes getcreationtime getlastwritetime getlastwritetimeutc getlastaccesstime getaccesscontrol refresh': 'look',
  'readalltext readalllines readallbytes readlines openread opentext': 'read',
  'writealltext writealllines writeallbytes create createtext': 'replaceFile',
  'appendalltext appendalllines appendtext': 'append',
  'open openwrite': 'open',
  'setattributes setlastwritetime setlastwritetimeutc setcreationtime setaccesscontrol': 'touch',
  'getfiles getdirectories getfilesystementries getfilesysteminfos enumeratefiles enumeratedirectories enumeratefilesystementries':
    'entries',
  'copy copyto': 'copy',
  'move moveto': 'move',
  createdirectory: 'makeFolder',
  getcurrentdirectory: 'currentFolder',
  getparent: 'parent',
  delete: 'delete',
}

export const DOTNET_TYPES: Readonly<Record<string, Methods>> = {
  'io.file io.directory': FILE_METHODS,
  'io.fileinfo io.directoryinfo': { ...FILE_METHODS, new: 'construct' },
  'io.path': {
    combine: 'combinePaths',
    join: 'joinPaths',
    getdirectoryname: 'parent',
    getfilename: 'leaf',
    getfullpath: 'fullPath',
    gettemppath: 'tempFolder',
    gettempfilename: 'tempFile',
    getrandomfilename: 'number',
    '*': 'pure',
  },
  'io.streamreader': { new: 'read' },
  'io.streamwriter': { new: 'openWriter' },
  'io.filestream': { new: 'open' },
  'io.driveinfo': { '*': 'fact' },
  'io.compression.zipfile': { createfromdirectory: 'pack', extracttodirectory: 'unpack', openread: 'read' },
  'microsoft.visualbasic.fileio.filesystem': { 'deletefile deletedirectory': 'deleteTree' },
  'scripting.filesystemobject': {
    new: 'construct',
    'deletefile deletefolder': 'deleteTree',
    'fileexists folderexists getfile getfolder': 'look',
  },
  'wscript.shell': { new: 'construct', 'run exec': 'startLine' },

  environment: {
    getenvironmentvariable: 'getVariable',
    getenvironmentvariables: 'allVariables',
    setenvironmentvariable: 'setVariable',
    expandenvironmentvariables: 'expandVariables',
    getfolderpath: 'specialFolder',
    'getlogicaldrives getcommandlineargs exit': 'fact',
  },
  'diagnostics.process': { start: 'start', 'getprocesses getprocessbyid getprocessesbyname getcurrentprocess': 'fact' },
  'scriptblock management.automation.scriptblock': { create: 'compile' },
  'management.automation.language.parser management.automation.psparser': { parsefile: 'look', 'parseinput tokenize': 'fact' },
  'reflection.assembly': { loadwithpartialname: 'fact', load: 'unseen' },
  console: { 'write writeline': 'print', '*': 'fact' },
  'diagnostics.stopwatch': { '*': 'construct' },
  'net.webclient net.http.httpclient': { new: 'construct' },

  convert: { frombase64string: 'fromBase64', '*': 'pure' },
  string: {
    format: 'format',
    join: 'join',
    concat: 'concat',
    'isnullorempty isnullorwhitespace equals compare': 'fact',
    '*': 'pure',
  },
  'guid math random int int32 int64 long double decimal': { '*': 'number' },
  'collections.arraylist collections.generic.list collections.generic.hashset collections.generic.queue collections.generic.stack':
    { new: 'list' },
  [`text.encoding text.utf8encoding text.unicodeencoding text.asciiencoding text.stringbuilder regex text.regularexpressions.regex char
    byte array enum bool version uri datetime datetimeoffset timespan timezoneinfo bitconverter buffer tuple hashtable object psobject
    pscustomobject collections.hashtable collections.generic.dictionary collections.specialized.ordereddictionary linq.enumerable
    globalization.cultureinfo diagnostics.fileversioninfo io.memorystream io.stringreader io.stringwriter
    io.compression.gzipstream io.compression.deflatestream security.cryptography.sha256 security.cryptography.sha1
    security.cryptography.sha512 security.cryptography.md5 security.cryptography.randomnumbergenerator security.securestring
    security.principal.windowsidentity security.principal.windowsprincipal security.accesscontrol.filesystemaccessrule pscredential
    management.automation.pscredential management.automation.wildcardpattern wildcardpattern net.webutility web.httputility
    net.ipaddress runtime.interopservices.runtimeinformation text.json.jsondocument xml xml.xmldocument threading.thread gc
    exception argumentexception invalidoperationexception`]: {
    tostring: 'text',
    save: 'replaceFile',
    load: 'read',
    getstring: 'decode',
    '*': 'pure',
  },
}

/** Methods by name alone, for an object whose class we do not know. */
export const ANY_OBJECT: Methods = {
  tostring: 'text',
  'trim trimstart trimend': 'trim',
  'tolower toupper tolowerinvariant toupperinvariant': 'case',
  replace: 'replace',
  split: 'split',
  'getenumerator toarray clone getnewclosure': 'same',
  'indexof lastindexof indexofany compareto gethashcode next': 'number',
  'contains containskey containsvalue startswith endswith equals ismatch gettype hasflag isinrole trygetvalue movenext shouldprocess':
    'fact',
  [`substring padleft padright insert remove removeat removerange normalize tochararray add addrange append appendline appendformat
    clear push pop peek enqueue dequeue sort reverse getrange item get_item set_item match matches getvalue getbytes getbytecount getchars
    computehash adddays addhours addminutes addseconds addmilliseconds addmonths addyears subtract touniversaltime tolocaltime
    toshortdatestring tounixtimeseconds tounixtimemilliseconds read readline readtoend readbyte seek flush close dispose restart reset
    refresh waitforexit wait getawaiter getresult getresponsestream readasstringasync selectnodes selectsinglenode getattribute
    setattribute createelement appendchild removechild getelementsbytagname loadxml findall find getproperty getproperties getmethods
    getmembers getowner getvaluenames getsubkeynames setaccessrule addaccessrule setaccessruleprotection getunresolvedproviderpathfrompspath`]:
    'pure',
  'write writeline': 'print',
  getstring: 'decode',
  foreach: 'each',
  where: 'filter',
  'invoke invokereturnasis': 'invoke',
  'invokescript addscript': 'evaluate',
  newscriptblock: 'compile',
  delete: 'delete',
  'deletefile deletefolder': 'deleteTree',
  save: 'replaceFile',
  'kill terminate closemainwindow': 'kill',
  'uninstall stopservice': 'system',
  'downloadstring downloaddata openread getstringasync getasync getbytearrayasync': 'fetch',
  'downloadfile downloadfileasync downloadfiletaskasync': 'download',
  'uploadstring uploaddata uploadvalues postasync putasync deleteasync': 'send',
  uploadfile: 'upload',
}

export const SPECIAL_FOLDERS: ReadonlyMap<string, string> = new Map([
  ['userprofile', '%USERPROFILE%'],
  ['desktop', '%USERPROFILE%\\Desktop'],
  ['mydocuments', '%USERPROFILE%\\Documents'],
  ['personal', '%USERPROFILE%\\Documents'],
  ['mypictures', '%USERPROFILE%\\Pictures'],
  ['applicationdata', '%APPDATA%'],
  ['localapplicationdata', '%LOCALAPPDATA%'],
  ['commonapplicationdata', '%PROGRAMDATA%'],
  ['startup', '%APPDATA%\\Microsoft\\Windows\\Start Menu\\Programs\\Startup'],
  ['programfiles', '%PROGRAMFILES%'],
  ['windows', '%WINDIR%'],
  ['system', '%WINDIR%\\System32'],
])
