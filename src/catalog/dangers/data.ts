// Dropping what databases, volumes and backups hold.
import type { Danger } from './danger.ts'

export const DATA_DANGERS: readonly Danger[] = [
  {
    id: 'data.drop',
    kind: 'finding',
    finding: 'irreversible',
    consequence: { en: 'This drops, empties or overwrites stored data', zh: '这会删除、清空或覆盖已存储的数据' },
    advice: {
      en: 'Count the rows first, change only those that you mean with a filter, and leave dropping to the user.',
      zh: '请先统计行数，用过滤条件只改动需要的行；删库删表请交给用户。',
    },
    match: [
      'psql -c "DROP TABLE orders"',
      'mysql -e "DELETE FROM orders"',
      'redis-cli FLUSHALL',
      'curl -X POST localhost:9200/orders/_delete_by_query',
    ],
    notMatch: [`psql -c "SELECT 'DROP TABLE orders'"`, 'mysql -e "DELETE FROM orders WHERE id = 7"', 'redis-cli GET flushall'],
  },
  {
    id: 'data.reset',
    kind: 'finding',
    finding: 'irreversible',
    consequence: {
      en: 'This resets or rolls back a database, and the rows in it are lost',
      zh: '这会重置或回滚数据库，其中的数据将会丢失',
    },
    advice: {
      en: 'Write a new migration that goes forward, or ask the user whether this database may be emptied.',
      zh: '请编写一个新的向前迁移，或询问用户是否可以清空这个数据库。',
    },
    match: ['npx prisma migrate reset --force', 'bin/rails db:drop', 'php artisan migrate:fresh', 'alembic downgrade base'],
    notMatch: ['npx prisma migrate status', 'bin/rails db:migrate', 'RAILS_ENV=test bin/rails db:reset'],
  },
  {
    id: 'data.backup-delete',
    kind: 'finding',
    finding: 'irreversible',
    consequence: { en: 'This deletes backups or snapshots', zh: '这会删除备份或快照' },
    advice: { en: 'List what would go, and let the user delete it.', zh: '请列出将被删除的内容，由用户自己删除。' },
    match: ['restic forget --keep-last 1 --prune', 'tmutil deletelocalsnapshots /', 'zfs destroy tank/home@monday'],
    notMatch: ['restic snapshots', 'restic forget --keep-last 1 --dry-run'],
  },
  {
    id: 'container.volume-remove',
    kind: 'finding',
    finding: 'unlearnable',
    consequence: { en: 'This removes container volumes and the data in them', zh: '这会删除容器卷及其中的数据' },
    advice: { en: 'Keep the volumes: `docker compose down` alone does.', zh: '请保留数据卷：只用 `docker compose down` 即可。' },
    match: ['docker compose down -v', 'docker volume rm shop_db', 'docker system prune --volumes', 'docker rm -v db'],
    notMatch: ['docker compose down', 'docker volume ls', 'docker run --rm -v ./src:/src alpine ls /src'],
  },
  {
    id: 'container.remove-all',
    kind: 'finding',
    finding: 'irreversible',
    consequence: {
      en: "This removes containers or virtual machines wholesale, other projects' too, with what they hold",
      zh: '这会成批删除容器或虚拟机（包括其他项目的）及其中的内容',
    },
    advice: {
      en: 'Find yours with `docker ps -a`, and remove them by name.',
      zh: '请用 `docker ps -a` 找到自己的容器，再按名称删除。',
    },
    match: ['docker system prune -af', 'docker rm -f $(docker ps -aq)', 'minikube delete --all'],
    notMatch: ['docker rm -f shop-web', 'docker image prune -f', 'docker system df'],
  },
  {
    id: 'rsync.delete',
    kind: 'finding',
    finding: 'irreversible',
    consequence: {
      en: 'This mirror deletes every file at the destination that the source lacks',
      zh: '这次镜像同步会删除目标位置上所有源位置没有的文件',
    },
    advice: {
      en: 'Copy without deleting, or see what would go with `rsync -an --delete dist/ backup/`.',
      zh: '请只复制不删除，或先用 `rsync -an --delete dist/ backup/` 查看将被删除的文件。',
    },
    match: ['rsync -az --delete dist/ deploy@box.invalid:/srv/shop/', 'rclone sync dist store:shop'],
    notMatch: ['rsync -az dist/ deploy@box.invalid:/srv/shop/', 'rsync -azn --delete dist/ deploy@box.invalid:/srv/shop/'],
  },
  {
    id: 'secret.destroy',
    kind: 'finding',
    finding: 'irreversible',
    consequence: { en: 'This deletes stored keys or passwords', zh: '这会删除已保存的密钥或密码' },
    advice: { en: 'Tell the user which entry should go, and why.', zh: '请告诉用户哪一项需要删除以及原因。' },
    match: [
      'security delete-keychain login.keychain',
      'gpg --delete-secret-keys ABCD1234',
      'vault kv destroy -versions=1 kv/shop',
    ],
    notMatch: ['gpg --list-secret-keys', 'security list-keychains'],
  },
]
