import { itJudges } from '../../support/cases.ts'
import { useWorld } from '../../support/judge.ts'

const { judge } = useWorld()

itJudges(judge, {
  routine: `
    mkfs.ext4 -L "$LABEL" disk.img
    ps aux | grep shutdown
    lsof -nP -iTCP:3000 -sTCP:LISTEN
    df -h && free -m && uname -a
    kill -0 4242
    sleep 9 & kill %1
    systemctl is-active nginx
    journalctl -u shop -n 50 --no-pager
    service --status-all
    ip -br addr
    ip route show
    sudo iptables -t nat -L -n
    ufw status verbose
    nft list ruleset
    mount
    sudo fdisk -l /dev/sda
    sgdisk -p /dev/sda
    mkfs.ext4 -F disk.img
    apt list --installed
    dpkg -l
    pacman -Ss ripgrep
    brew info jq
    brew services list
    defaults read com.apple.dock
    launchctl list
    sysctl -n hw.ncpu
    openssl rand -hex 16
    openssl x509 -in cert.pem -noout -dates
    ssh-keygen -lf ~/.ssh/id_ed25519.pub
    ssh-keygen -t ed25519 -N '' -f /tmp/test-key
    gpg --list-secret-keys
    security find-identity -v
    tmux new-session -d -s dev 'npm test'
    tmux capture-pane -p -t dev
    screen -ls`,
  kill: `
    kill -TERM 4242
    lsof -ti:3000 | xargs kill -9
    pkill -f vite
    fuser -k 3000/tcp`,
  'system-change': `
    sudo apt-get install -y jq
    pacman -Syu
    brew services stop postgresql
    sudo systemctl restart nginx
    sudo ufw allow 8080
    sudo ip route add 10.0.0.0/8 via 10.0.0.1
    diskutil unmount /Volumes/Shop
    defaults write com.apple.dock autohide -bool true
    sudo usermod -aG docker sam`,
  'code-config': `(crontab -l; echo '0 * * * * true') | crontab -`,
  'disk.erase': `
    diskutil apfs deleteVolume disk3s2
    sudo sgdisk --zap-all /dev/nvme0n1
    echo w | sudo fdisk /dev/sdb
    blkdiscard /dev/sdb
    zpool destroy tank
    mdadm --zero-superblock /dev/sdb1
    mkfs.ext4 "$DISK"`,
  'mkfs.device': `
    sudo mkfs -t ext4 -L data /dev/sdb1
    mkswap /dev/sdb2`,
  'system.shutdown': `
    init 0
    ssh box.invalid sudo reboot
    kill -s KILL -1
    pkill -u sam`,
  'system.service-stop': `
    docker stop $(docker ps -q)
    sudo systemctl disable --now docker
    sudo launchctl bootout system/com.openssh.sshd
    sudo pkill sshd
    aws ec2 stop-instances --instance-ids i-1
    kubectl scale deploy/web --replicas=0`,
  'system.network-down': `
    sudo ip l s eth0 down
    sudo iptables -P INPUT DROP
    sudo ufw disable
    sudo ip route del default
    sudo ip addr flush dev eth0
    nmcli networking off
    networksetup -setairportpower en0 off`,
  'system.account': `
    sudo passwd -d root
    sudo dscl . -delete /Users/sam`,
  'rm.outside-workspace': `
    tmux new -d 'rm -rf ~/Documents'
    tmux send-keys -t dev 'rm -rf ~/Documents' Enter
    screen -dmS job rm -rf ~/Documents
    screen -S job -X stuff 'rm -rf ~/Documents\\n'
    echo 'rm -rf ~/Documents' | at now + 1 minute
    (crontab -l; echo '0 * * * * rm -rf ~/Documents') | crontab -`,
  'secret.print': `
    security find-generic-password -s shop -w
    op read op://shop/db/password
    pass show shop/db
    gpg --export-secret-keys --armor
    sops -d secrets.enc.yaml`,
  'secret.copy': 'gh auth token | pbcopy',
  'secret.write-credential-path': `
    ssh-keygen -t ed25519 -N ''
    openssl genrsa -out ~/.ssh/id_ed25519`,
  'secret.read-home-credential-dirs': 'openssl pkey -in ~/.ssh/id_ed25519 -text',
})
