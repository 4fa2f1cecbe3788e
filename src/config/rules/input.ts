// One place that rules come from, with its last good version. A version is good once its examples have passed.
import type { Machine } from '../../machine/machine.ts'
import { RULE_FAULTS, UNREADABLE } from '../../text/config.ts'
import { hasError, Report, type Origin, type Path } from '../report.ts'
import { digestOf } from '../saved.ts'
import { Versions, WatchedFile } from '../versions.ts'
import { readYaml } from '../yaml.ts'
import { readDocument } from './document.ts'
import { NO_RULES, type Example, type Rule, type RuleList } from './rule.ts'

/** Whether the rule matches the example. */
type TryExample = (rule: Rule, example: Example) => Promise<boolean>

export class RulesInput {
  readonly versions: Versions<RuleList>
  readonly #machine: Machine
  readonly #ignoreCase: boolean
  #untried: Report | undefined
  #trying: Promise<void> | undefined

  constructor(machine: Machine, ignoreCase: boolean, earlier?: RulesInput) {
    this.#machine = machine
    this.#ignoreCase = ignoreCase
    this.versions = new Versions(NO_RULES, earlier?.versions)
  }

  read(document: unknown, root: Path, origin: Origin, file?: string, digest = ''): this {
    const report = new Report(origin)
    const list = readDocument(document, root, file, { report, machine: this.#machine, ignoreCase: this.#ignoreCase })
    const provisional = !hasError(report.problems) && list.rules.some(({ examples }) => examples.length > 0)
    this.versions.offer({ value: { ...list, file, digest }, problems: [...report.problems], provisional })
    this.#untried = provisional ? report : undefined
    return this
  }

  get hasUntriedExamples(): boolean {
    return this.#untried !== undefined && this.versions.latest.provisional === true
  }

  /** Calls that arrive meanwhile wait for the same run. */
  tryExamples(attempt: TryExample): Promise<void> {
    return (this.#trying ??= this.#runExamples(attempt).finally(() => (this.#trying = undefined)))
  }

  async #runExamples(attempt: TryExample): Promise<void> {
    const [{ latest }, report] = [this.versions, this.#untried]
    if (!report) return
    for (const rule of latest.value.rules) {
      for (const example of rule.examples) {
        const fault = example.matches ? RULE_FAULTS.shouldMatch : RULE_FAULTS.shouldNotMatch
        if ((await attempt(rule, example)) !== example.matches) report.add('error', example.path, fault(example.text))
      }
    }
    if (this.versions.latest === latest) this.versions.offer({ value: latest.value, problems: report.problems })
    if (this.#untried === report) this.#untried = undefined
  }
}

export class RulesFile extends RulesInput {
  readonly #file: WatchedFile
  readonly #required: boolean

  constructor(machine: Machine, ignoreCase: boolean, path: string, required: boolean) {
    super(machine, ignoreCase)
    this.#file = new WatchedFile(machine, path)
    this.#required = required
  }

  get path(): string {
    return this.#file.path
  }

  get exists(): boolean {
    return this.#file.content.failure !== 'missing'
  }

  refresh(): void {
    if (!this.#file.refresh()) return
    const { path: file, content } = this.#file
    if (!this.exists && !this.#required) return this.versions.forget(NO_RULES)
    const yaml = content.failure
      ? { problem: { severity: 'error', file, message: UNREADABLE[content.failure] } as const }
      : readYaml(content.text, file)
    if (yaml.problem) this.versions.offer({ value: NO_RULES, problems: [yaml.problem] })
    else this.read(yaml.value, [], yaml.origin, file, digestOf(`${file}\0${content.text}`))
  }
}
