// Programs that list, copy, move, delete and archive files.
import type { Spec, Table } from '../spec.ts'

const COPYING = '-t --target-directory -S --suffix'
const ownership: Spec = {
  values: '--reference --from',
  flags: '--recursive',
  does: {
    when: { has: '--reference' },
    does: { permissions: 'all', recursive: '-R --recursive' },
    otherwise: { permissions: 'rest', recursive: '-R --recursive' },
  },
}

export const FILES: Table = {
  'ls gls dir vdir exa eza lsd': { values: '-I --ignore -w --width -T -L --level --sort --color-scale', does: { reader: 'ls' } },
  tree: { values: '-L -I -P -o --filelimit', does: [{ list: 'all', recursive: true, or: '.' }, { replace: '-o' }] },
  'du dust ncdu': { values: '-d --max-depth -B --exclude -t', does: { list: 'all', recursive: true, or: '.' } },
  'stat gstat': { values: '-c --format --printf -f -t', does: { list: 'all' } },
  'file namei lsattr getfacl mdls': { values: '-m -F', does: { list: 'all' } },
  'locate plocate mdfind': 'query',
  'find gfind': { optionsEndAfter: 0, does: { reader: 'find' } },
  'fd fdfind': {
    values: '-e --extension -t --type -d --max-depth -E --exclude -S --size -j -c --color --changed-within',
    does: { reader: 'fd' },
  },

  mkdir: { values: '-m --mode', does: { create: 'all' } },
  'mkfifo mknod': { values: '-m --mode', does: { append: 'first' } },
  touch: { values: '-d --date -r --reference -t -A', does: { reader: 'touch' } },
  'cp gcp': { values: COPYING, flags: '--recursive --archive --no-clobber --no-target-directory', does: { reader: 'copy' } },
  'mv gmv': { values: COPYING, flags: '--no-clobber --no-target-directory', does: { reader: 'move' } },
  ln: { values: COPYING, flags: '--symbolic --force', does: { reader: 'link' } },
  install: {
    values: `${COPYING} -m --mode -o --owner -g --group`,
    does: { when: { has: '-d --directory' }, does: { create: 'all' }, otherwise: { reader: 'copy' } },
  },
  ditto: { reader: 'copy' },
  rename: { when: { has: '-n --no-act --dry-run' }, does: 'nothing', otherwise: ['unknown', { edit: 'rest' }] },
  dd: { reader: 'dd' },

  'rm grm': { flags: '--recursive --force --dir', does: { delete: 'all', recursive: '-r -R --recursive' } },
  'rmdir unlink': { delete: 'all' },
  'trash-empty trash-rm': { danger: 'data.backup-delete' },
  'trash-put': { delete: 'all', recursive: true },
  'trash rimraf del-cli': { reader: 'deleteGlobs' },
  'shred gshred srm wipe': { values: '-n --iterations -s --size --random-source', does: { reader: 'shred' } },
  truncate: { values: '-s --size -r --reference', does: { reader: 'truncate' } },
  fallocate: { values: '-l --length -o --offset', does: { edit: 'all' } },

  chmod: { flags: '--recursive', values: '--reference', does: { reader: 'chmod' } },
  'chown chgrp chflags chcon': ownership,
  chattr: { reader: 'chmod' },
  setfacl: { values: '-m -M -x -X --modify --remove --set', does: { permissions: 'all', recursive: '-R --recursive' } },
  xattr: { when: { has: '-w -d -c' }, does: { permissions: 'last' }, otherwise: { list: 'last' } },

  'tar gtar bsdtar': { optionsEndAfter: 0, does: { reader: 'tar' } },
  zip: { values: '-x -i -P -b -n -t', does: { reader: 'zip' } },
  unzip: {
    values: '-d -x -P',
    does: [
      { read: 'first' },
      { prints: 'derived' },
      { when: { lacks: '-l -t -p -v -Z -z -c' }, does: { edit: '-d', recursive: true, or: '.' } },
    ],
  },
  '7z 7za 7zr': {
    attached: '-o -p -x -i -t -m',
    commands: {
      'l t i': { list: 'first' },
      'x e': [{ read: 'first' }, { prints: 'derived' }, { edit: '-o', recursive: true, or: '.' }],
      'a u': [{ read: 'rest', recursive: true, or: '.' }, { edit: 'first' }, { when: { has: '-s' }, does: 'unknown' }],
    },
  },
  'gzip gunzip bzip2 bunzip2 xz unxz zstd unzstd lz4 pigz brotli': { values: '-S --suffix -o -T', does: { reader: 'compress' } },
  'zipinfo lsar': { list: 'first' },
}
