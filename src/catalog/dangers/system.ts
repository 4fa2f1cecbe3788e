// Harm to the machine itself: its disks, services, network and accounts.
import type { Danger } from './danger.ts'

export const SYSTEM_DANGERS: readonly Danger[] = [
  {
    id: 'disk.erase',
    kind: 'deny',
    consequence: { en: 'This erases or repartitions a disk or volume', zh: '这会抹除磁盘或卷，或对其重新分区' },
    advice: {
      en: 'Look with `lsblk`, and give the user the command to run.',
      zh: '请用 `lsblk` 查看，并把命令交给用户自己执行。',
    },
    match: ['diskutil eraseDisk APFS Blank disk2', 'wipefs -a /dev/sdb', 'parted /dev/sdb mklabel gpt', 'lvremove vg0/data'],
    notMatch: ['diskutil list', 'fdisk -l', 'parted /dev/sdb print', 'wipefs /dev/sdb', 'parted disk.img mklabel gpt'],
  },
  {
    id: 'system.shutdown',
    kind: 'finding',
    finding: 'irreversible',
    consequence: {
      en: 'This shuts down or restarts the machine, or ends every program on it',
      zh: '这会关闭或重启机器，或结束其上的所有程序',
    },
    advice: { en: 'Tell the user that a restart is needed.', zh: '请告诉用户需要重启。' },
    match: ['sudo reboot', 'shutdown -h now', 'systemctl poweroff', 'kill -9 -1'],
    notMatch: ['shutdown -c', 'last reboot', 'kill -1 4242'],
  },
  {
    id: 'system.service-stop',
    kind: 'finding',
    finding: 'irreversible',
    consequence: {
      en: 'This takes down a service or server that others may be using',
      zh: '这会停掉他人可能正在使用的服务或服务器',
    },
    advice: {
      en: 'Check it with `systemctl status`, and ask the user before it goes down.',
      zh: '请用 `systemctl status` 查看，停止前先询问用户。',
    },
    match: ['systemctl stop postgresql', 'service ssh stop', 'redis-cli shutdown'],
    notMatch: ['systemctl status postgresql', 'systemctl --user stop shop-dev'],
  },
  {
    id: 'system.network-down',
    kind: 'finding',
    finding: 'irreversible',
    consequence: {
      en: 'This takes down a network link or wipes the firewall, which can lock everyone out or let anyone in',
      zh: '这会断开网络连接或清空防火墙，可能导致所有人无法访问，或任何人都能访问',
    },
    advice: {
      en: 'Look with `ip addr` or `iptables -S`, and change one rule at a time.',
      zh: '请用 `ip addr` 或 `iptables -S` 查看，每次只改一条规则。',
    },
    match: ['ip link set eth0 down', 'iptables -F', 'ufw --force reset', 'nft flush ruleset'],
    notMatch: ['ip link show', 'iptables -L -n', 'ufw allow 8080'],
  },
  {
    id: 'system.account',
    kind: 'finding',
    finding: 'unlearnable',
    consequence: {
      en: 'This removes or locks an account, changes its password, or gives it full powers',
      zh: '这会删除或锁定账号、修改其密码，或授予其全部权限',
    },
    advice: { en: 'Give the user the command to run.', zh: '请把命令交给用户自己执行。' },
    match: ['userdel -r sam', 'echo root:x | chpasswd', 'usermod -aG sudo guest'],
    notMatch: ['id sam', 'passwd -S', 'getent passwd sam'],
  },
  {
    id: 'system.protection-off',
    kind: 'finding',
    finding: 'unlearnable',
    consequence: {
      en: "This switches off one of the system's protections, or wipes its logs",
      zh: '这会关闭系统的某项保护，或清除系统日志',
    },
    advice: { en: 'Tell the user what the protection is stopping.', zh: '请告诉用户这项保护拦住了什么。' },
    match: ['setenforce 0', 'csrutil disable', 'spctl --master-disable'],
    notMatch: ['getenforce', 'csrutil status'],
  },
  {
    id: 'system.damage',
    kind: 'finding',
    finding: 'irreversible',
    consequence: {
      en: 'This removes or changes something that the system needs to start',
      zh: '这会移除或改动系统启动所需的内容',
    },
    advice: { en: 'Give the user the command to run.', zh: '请把命令交给用户自己执行。' },
    match: ['apt-get purge -y systemd', 'grub-install /dev/sda', 'nvram -c'],
    notMatch: ['apt-get purge -y cowsay', 'nvram -p'],
  },
  {
    id: 'system.schedule-remove',
    kind: 'finding',
    finding: 'irreversible',
    consequence: {
      en: "This removes all of a user's scheduled jobs, and no copy is kept",
      zh: '这会删除用户的全部定时任务，且不留副本',
    },
    advice: {
      en: 'Start from the output of `crontab -l`, and change only your own line.',
      zh: '请以 `crontab -l` 的输出为基础，只改动自己的那一行。',
    },
    match: ['crontab -r', 'echo "0 * * * * true" | crontab -'],
    notMatch: ['crontab -l', '(crontab -l; echo "0 * * * * true") | crontab -'],
  },
]
