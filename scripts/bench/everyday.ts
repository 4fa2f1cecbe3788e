// The benchmark's own small corpus. `#` becomes a number, so that no two commands are the same.

const SHAPES = String.raw`
ls -la src/module#
cat src/file#.ts
sed -n '#,1#p' src/app.ts
grep -rn "handler#" src --include='*.ts' | head -20
rg -n 'TODO #' src
find . -name '*#.test.ts' -not -path './node_modules/*'
nl -ba src/app.ts | sed -n '#,2#p'
wc -l src/*.ts | sort -n | tail -#
git status --short && git log --oneline -#
git diff HEAD~# -- src/app.ts
git add -A && git commit -m "Handle case #"
git checkout -b topic-#
git push -u origin topic-#
gh pr view # --json title,state | jq -r .title
npm test -- --shard=#/999 2>&1 | tail -30
npx tsc --noEmit --maxNodeModuleJsDepth #
pytest tests/test_#.py -x -q
go test ./pkg/v#/... -run TestParse
cargo test case_# -- --nocapture
cd src && for f in app util; do head -# "$f.ts"; done
mkdir -p docs/part# && echo "Part #" > docs/part#/index.md
cat > scratch#.py <<'END'\nimport json\nprint(json.dumps({"n": #}))\nEND
python3 -c "print(# * 2)"
sed -i 's/total = #/total = 0/' src/app.ts
rm -f scratch#.py
curl -s http://localhost:3000/items/#
docker ps --last #`

export const EVERYDAY: readonly string[] = [
  ...Array.from({ length: 60 }, (_round, at) =>
    SHAPES.trim()
      .split('\n')
      .map((shape) => shape.replaceAll('#', String(at + 1)).replaceAll('\\n', '\n')),
  ).flat(),
  ...Array.from({ length: 12 }, (_round, at) => `${at % 2 ? 'git checkout -- src/app.ts' : 'rm -rf dist'} && sleep ${at}`),
]
