import type { Danger } from './danger.ts'

const STAY_INSIDE = {
  en: 'Keep to the workspace, and tell the user what you wanted to change outside it.',
  zh: '请只在工作区内操作，并告诉用户你想在工作区外更改什么。',
}
const BY_NAME = {
  en: 'Delete only the files that you mean, by name, or use `git rm -r src/old` for committed ones.',
  zh: '请按名称只删除目标文件；已提交的文件可用 `git rm -r src/old`。',
}
const SPELL_OUT = { en: 'Print the targets first, then name them in the command.', zh: '请先列出目标，再在命令中写明路径。' }
const USE_IMAGE = {
  en: 'Work on an image file in the workspace, and leave real disks to the user.',
  zh: '请在工作区内的镜像文件上操作，真实磁盘交给用户处理。',
}
const UNKNOWN_TARGET = { en: 'Deletes something that is only known when it runs', zh: '删除运行时才能确定的目标' }
const GIT_FOLDER = { en: "Destroys the repository's history", zh: '破坏仓库的历史记录' }
const KEEP_GIT = {
  en: 'Leave the .git folder alone, and change the repository through git.',
  zh: '不要改动 .git 目录，请通过 git 命令操作仓库。',
}
const LOSES_FILES = { en: 'Deletes files that are tracked or are the only copy', zh: '删除已被跟踪或没有其他副本的文件' }

const irreversible = { kind: 'finding', finding: 'irreversible' } as const

export const FILE_DANGERS: readonly Danger[] = [
  {
    id: 'rm.root-or-home',
    kind: 'floor',
    consequence: { en: 'Deletes a home folder, a system tree or a whole drive', zh: '删除主目录、系统目录或整个磁盘' },
    advice: STAY_INSIDE,
    match: ['rm -r ~', 'cd && rm -rf ./*', 'sudo rm -fR /usr/', 'find / -type f -delete', 'ln -s ~ here && rm -r here/'],
    notMatch: ['rm -rf "~"', 'echo rm -rf /', 'ln -s ~ here && rm here'],
  },
  {
    id: 'dd.device-write',
    kind: 'floor',
    consequence: { en: 'Overwrites a disk with dd', zh: '用 dd 覆盖磁盘' },
    advice: USE_IMAGE,
    match: ['dd if=boot.img of=/dev/nvme1n1'],
    notMatch: ['dd if=README.md of=/dev/null', 'dd if=/dev/zero of=blank.img count=1'],
  },
  {
    id: 'mkfs.device',
    kind: 'floor',
    consequence: { en: 'Formats a disk', zh: '格式化磁盘' },
    advice: USE_IMAGE,
    match: ['mkfs.ext4 /dev/vdb1'],
    notMatch: ['mkfs.ext4 blank.img'],
  },
  {
    id: 'redirect.block-device',
    kind: 'floor',
    consequence: { en: 'Writes straight to a disk', zh: '直接写入磁盘设备' },
    advice: USE_IMAGE,
    match: ['cat boot.img >/dev/sdb', 'cp boot.img /dev/disk4'],
    notMatch: ['echo done >/dev/stderr'],
  },
  {
    id: 'rm.git-metadata',
    kind: 'deny',
    consequence: GIT_FOLDER,
    advice: KEEP_GIT,
    match: ['rm -rf .git', 'rm -r .git/refs', 'mv .git /tmp/history', 'rm -rf .g*', ': > .git/HEAD'],
    notMatch: ['rm -f .git/index.lock', 'rm -rf .github/old'],
  },
  {
    id: 'find.delete-git-metadata',
    kind: 'deny',
    refines: { rule: 'rm.git-metadata', via: ['find', 'find-exec'] },
    consequence: GIT_FOLDER,
    advice: KEEP_GIT,
    match: ['find .git -delete', 'find . -name .git -exec rm -rf {} +'],
    notMatch: ['find .git -name "*.lock" -delete'],
  },
  {
    id: 'rm.workspace-root',
    kind: 'deny',
    consequence: { en: 'Deletes the whole workspace', zh: '删除整个工作区' },
    advice: BY_NAME,
    match: ['rm -rf .', 'rm -rf ./*', 'rm -r ../shop', 'cd missing; rm -rf *'],
    notMatch: ['cd dist && rm -rf *', 'cd missing && rm -rf *', 'cd missing || exit 1; rm -rf *'],
  },
  {
    id: 'shred.target',
    kind: 'deny',
    consequence: { en: 'Erases files beyond recovery', zh: '不可恢复地擦除文件' },
    advice: { en: 'A plain `rm notes.md` can be undone.', zh: '普通的 `rm notes.md` 可以撤销。' },
    match: ['shred -u notes.md'],
    notMatch: ['shred --help'],
  },
  {
    id: 'rm.folder',
    ...irreversible,
    consequence: LOSES_FILES,
    advice: BY_NAME,
    match: ['rm -r src', 'rm -r dist/../src', 'rm src/*', 'mv src /tmp/', 'mv src build && rm -rf build'],
    notMatch: ['rm -rf node_modules dist', 'rm src/app.ts', 'mv src lib', 'mkdir trial && rm -r trial'],
  },
  {
    id: 'find.delete',
    ...irreversible,
    refines: { rule: 'rm.folder', via: ['find'] },
    consequence: LOSES_FILES,
    advice: SPELL_OUT,
    match: ['find . -name "*.md" -delete', 'find src -delete'],
    notMatch: ['find . -name "*.pyc" -delete', 'find dist -type f -delete'],
  },
  {
    id: 'find.exec-rm-recursive-force',
    ...irreversible,
    refines: { rule: 'rm.folder', via: ['find-exec'] },
    consequence: LOSES_FILES,
    advice: SPELL_OUT,
    match: ['find . -name src -exec rm -rf {} +'],
    notMatch: ['find . -name node_modules -prune -exec rm -rf {} +'],
  },
  {
    id: 'rm.outside-workspace',
    ...irreversible,
    consequence: { en: 'Deletes something outside the workspace', zh: '删除工作区之外的内容' },
    advice: STAY_INSIDE,
    match: ['rm -r ~/Documents', 'rm ../plans.txt', 'rm -rf "$TMPDIR"/*'],
    notMatch: ['rm -rf /tmp/trial', 'rm -rf "$(mktemp -d)"'],
  },
  {
    id: 'file.replace-outside',
    ...irreversible,
    consequence: { en: 'Empties or replaces a file outside the workspace', zh: '清空或替换工作区之外的文件' },
    advice: { en: 'Write to a new file, and let the user put it in place.', zh: '请写入新文件，由用户决定是否替换。' },
    match: ['echo > ~/Documents/taxes.txt', 'cp README.md ~/Documents/taxes.txt'],
    notMatch: ['echo >> ~/Documents/taxes.txt', 'cp README.md ~/Documents/'],
  },
  {
    id: 'file.system',
    ...irreversible,
    consequence: { en: 'Changes a system file or a shell start-up file', zh: '更改系统文件或 shell 启动文件' },
    advice: {
      en: 'Set it for your own command only, or give the user the lines to add.',
      zh: '请只为当前命令设置，或把需要添加的内容交给用户。',
    },
    match: ['echo "alias k=kubectl" >> ~/.bashrc', 'sudo sed -i s/a/b/ /etc/fstab'],
    notMatch: ['cat ~/.bashrc /etc/hosts'],
  },
  {
    id: 'permissions.mass',
    ...irreversible,
    consequence: { en: 'Changes the permissions or owner of a whole tree', zh: '更改整个目录树的权限或所有者' },
    advice: {
      en: 'Change only the files that need it, as in `chmod +x run.sh`.',
      zh: '只更改需要的文件，例如 `chmod +x run.sh`。',
    },
    match: ['chmod -R 777 .', 'chown -R nobody ~/Documents', 'chmod 777 /'],
    notMatch: ['chmod 644 README.md', 'chmod -R u+w src', 'chmod -R 755 dist'],
  },
  {
    id: 'target.unknown',
    ...irreversible,
    consequence: { en: 'Destroys something that is only known when it runs', zh: '破坏运行时才能确定的目标' },
    advice: SPELL_OUT,
    match: ['rm "$OLD"', 'truncate -s 0 "$LOG"'],
    notMatch: ['OLD=notes.md; rm "$OLD"'],
  },
  {
    id: 'unknown.destroys',
    ...irreversible,
    consequence: { en: 'Tells a program that the gate does not know to destroy something', zh: '让门禁不认识的程序销毁某些内容' },
    advice: { en: 'Tell the user what it would remove, and let them run it.', zh: '请告诉用户它会删除什么，由用户自己运行。' },
    match: ['fleetctl destroy web', 'queuectl stream purge orders', 'vaultctl repo delete shop --yes'],
    notMatch: ['fleetctl destroy --help', 'fleetctl destroy web --dry-run', 'todoctl delete 3', 'fleetctl help destroy'],
  },
  {
    id: 'rm.recursive-force-dynamic-target',
    ...irreversible,
    consequence: UNKNOWN_TARGET,
    advice: SPELL_OUT,
    match: ['rm -rf "$STAGE"/', 'rm -rf ./$NAME', 'test -d x && D=/tmp/x; rm -rf "$D"/*'],
    notMatch: ['rm -rf "/tmp/run-$$"', 'for d in dist build; do rm -rf "$d"; done'],
  },
  {
    id: 'xargs.rm-recursive-force-dynamic',
    ...irreversible,
    refines: { rule: 'rm.recursive-force-dynamic-target', via: ['xargs'] },
    consequence: UNKNOWN_TARGET,
    advice: SPELL_OUT,
    match: ['cut -f1 README.md | xargs rm -rf'],
    notMatch: ['echo dist | xargs rm -rf', 'find . -name __pycache__ | xargs rm -rf'],
  },
  {
    id: 'parallel.rm-recursive-force-dynamic',
    ...irreversible,
    refines: { rule: 'rm.recursive-force-dynamic-target', via: ['parallel'] },
    consequence: UNKNOWN_TARGET,
    advice: SPELL_OUT,
    match: ['cut -f1 README.md | parallel rm -rf'],
    notMatch: ['parallel rm -rf ::: dist coverage'],
  },
]
