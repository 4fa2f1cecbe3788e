// Random file operations go through the real gate and real bash. Every path is a fixed relative name inside a throwaway workspace.
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { bash, createSitting } from '../../support/sitting.ts'
import { runBash, treeOf } from '../../support/undo.ts'

const START = String.raw`
  mkdir -p play && cd play && rm -rf ./* && mkdir -p d/e f && echo a > a && printf 'b\0' > 'b c' && echo x > d/a && echo y > d/e/中
  chmod 750 d/a && ln -s a l && ln -s d/e m`

const name = fc.constantFrom('a', "'b c'", 'l', 'n', 'd/a', 'd/e/中', 'd/n', 'f/n', 'm/n', 'g/h')
const folder = fc.constantFrom('d', 'd/e', 'f', 'g', 'g/h', 'm')
const path = fc.oneof(name, folder)
const text = fc.constantFrom('one', 'two', "''")

const template = (parts, ...holes) => fc.tuple(...holes).map((values) => String.raw(parts, ...values))
const operation = fc.oneof(
  template`echo ${text} > ${name}`,
  template`echo ${text} >> ${name}`,
  template`echo ${text} | tee ${name} ${name}`,
  template`cat ${name} > ${name}`,
  template`rm -f ${name} ${name}`,
  template`rm -rf ${path}`,
  template`rm -rf ${folder}/*`,
  template`rmdir ${folder}`,
  template`mkdir -p ${folder}`,
  template`touch ${name}`,
  template`mv ${path} ${path}`,
  template`mv ${folder}/* ${folder}`,
  template`cp ${name} ${path}`,
  template`cp -a ${path} ${path}`,
  template`cp -r ${folder}/. ${folder}`,
  template`cp -r ${folder}/* ${folder}`,
  template`ln -sfn ${fc.constantFrom('a', 'e', 'nowhere')} ${name}`,
  template`sed -i s/^/x/ ${name}`,
  template`truncate -s 1 ${name}`,
  template`chmod ${fc.constantFrom('700', '744')} ${path}`,
  template`find ${folder} -name ${fc.constantFrom('a', 'n', "'*'")} -delete`,
  template`for x in ${name} ${name}; do echo ${text} > "$x"; done`,
  template`(cd ${folder} && rm -f a n)`,
)
const call = fc
  .tuple(fc.array(operation, { minLength: 1, maxLength: 3 }), fc.constantFrom(' && ', '; '))
  .map(([all, joint]) => all.join(joint))

it('leaves the tree identical after each of a run of random file operations is undone', { timeout: 600_000 }, async () => {
  const { world, gate, attempt } = await createSitting()
  let [runs, undone] = [0, 0]
  const property = fc.asyncProperty(fc.array(call, { minLength: 1, maxLength: 6 }), fc.boolean(), async (calls, atOnce) => {
    const root = `run-${++runs}`
    runBash(world, START)
    const steps = []
    for (const line of calls) {
      const command = `cd play || exit; ${line}`
      const before = treeOf(world.workspace)
      const { ran, entry } = await attempt(bash(command), { root, answer: 'once', act: () => runBash(world, command) })
      expect(ran).toBe(true)
      steps.push({ before, entry })
    }
    for (const { before, entry } of atOnce ? steps.slice(0, 1) : steps.reverse()) {
      const { status } = await gate.undo.undo({ session: root, id: entry.callId, since: atOnce })
      if (status === 'undone') undone += 1
      expect(treeOf(world.workspace)).toEqual(before)
    }
  })
  await fc.assert(property, { seed: Number(process.env.SEED ?? 5), numRuns: Number(process.env.RUNS ?? 60) })
  expect(undone).toBeGreaterThan(runs / 2)
})
