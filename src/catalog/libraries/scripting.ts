// What the functions of Perl, Ruby and PHP do, as far as they run commands and touch files. `::` is written as a dot.
import { on, value, type LibraryTable } from './spec.ts'

/** The name that a command in backticks is called by. */
export const BACKTICKS = 'qx'

const SHARED: LibraryTable['names'] = {
  [BACKTICKS]: { does: 'shell', captures: true },
  eval: 'evaluate',
  'print puts say echo': 'print',
  'Environment.*': value('variable'),
  ARGV: value('argv', 'arguments'),
}

export const PERL: LibraryTable = {
  aliases: { ENV: 'Environment', CORE: '', 'File.Path File.Copy MIME.Base64 File.Slurp': '' },
  names: {
    ...SHARED,
    'system exec': 'spawn',
    readpipe: { does: 'shell', captures: true },
    'unlink rmdir': { does: 'delete', all: true },
    'rmtree remove_tree': { does: 'delete', all: true, recursive: true },
    open: 'perlOpen',
    read_file: 'read',
    'write_file truncate': { does: 'write', mode: 'replace' },
    'rename move': 'move',
    copy: 'copy',
    chdir: 'chdir',
    glob: 'glob',
    decode_base64: { does: 'decode', of: 'base64' },
    pack: 'decode',
    'tempdir tempfile': 'temp',
    'LWP.Simple.get getprint getstore': 'request',
  },
}

export const RUBY: LibraryTable = {
  aliases: { ENV: 'Environment', 'Kernel Process': '', IO: 'File' },
  names: {
    ...SHARED,
    'system exec spawn sh': 'spawn',
    [`File.popen ${on('Open3', 'capture2 capture2e capture3 popen2 popen2e popen3')}`]: { does: 'spawn', captures: true },
    [`${on('File', 'delete unlink')} ${on('Dir', 'rmdir delete')} ${on('FileUtils', 'rm rm_f remove remove_file rmdir')}`]: {
      does: 'delete',
      all: true,
    },
    [on('FileUtils', 'rm_r rm_rf rmtree remove_dir remove_entry remove_entry_secure')]: {
      does: 'delete',
      all: true,
      recursive: true,
    },
    'File.read File.readlines File.binread File.foreach': 'read',
    'File.write File.binwrite File.truncate': { does: 'write', mode: 'replace' },
    'File.open File.new': 'open',
    'File.rename FileUtils.mv FileUtils.move': { does: 'move', of: 'into' },
    'FileUtils.cp FileUtils.cp_r': 'copy',
    'File.join': 'join',
    'File.dirname': { does: 'pathPart', of: 'folder' },
    'File.expand_path': { does: 'expandUser', of: 'from' },
    'Dir.home': value('home'),
    'Dir.pwd': value('cwd'),
    'Dir.tmpdir': value('tempFolder'),
    'Dir.mktmpdir': 'temp',
    'Dir.chdir': 'chdir',
    'Dir.glob': 'glob',
    __FILE__: value('ownFile'),
    __dir__: value('ownFile', 'folder'),
    'Environment.fetch': 'variable',
    'Base64.decode64 Base64.strict_decode64': { does: 'decode', of: 'base64' },
    'Net.HTTP.get URI.open': 'request',
    URI: 'text',
  },
}

export const PHP: LibraryTable = {
  aliases: { '_ENV _SERVER': 'Environment' },
  names: {
    ...SHARED,
    'system passthru': 'shell',
    'exec shell_exec popen proc_open': { does: 'shell', captures: true },
    'unlink rmdir': 'delete',
    'file_get_contents readfile file': 'read',
    file_put_contents: { does: 'write', mode: 'replace' },
    fopen: 'open',
    rename: 'move',
    copy: 'copy',
    chdir: 'chdir',
    glob: 'glob',
    array_map: { does: 'map', callsItself: true },
    getenv: 'variable',
    getcwd: 'cwd',
    dirname: { does: 'pathPart', of: 'folder' },
    realpath: 'realPath',
    sys_get_temp_dir: 'tempFolder',
    tempnam: 'temp',
    escapeshellarg: 'quote',
    __FILE__: value('ownFile'),
    __DIR__: value('ownFile', 'folder'),
    base64_decode: { does: 'decode', of: 'base64' },
    'gzinflate gzuncompress str_rot13 hex2bin': 'decode',
  },
}
