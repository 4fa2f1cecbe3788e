// The host's own tools, and the argument keys by which any other tool is read.
import type { ToolClass } from '../model/call.ts'
import type { Act } from '../model/effect.ts'

export interface HostTool {
  readonly class: ToolClass
  /** The key whose value is code, and its language. */
  readonly runs?: readonly [key: string, language: 'bash' | 'powershell' | 'cmd' | 'javascript']
  readonly reads?: string
  /** The key of a folder or file whose names (`lists`) or content (`searches`) it goes through; default: the workspace. */
  readonly lists?: string
  readonly searches?: string
  readonly writes?: readonly [key: string, mode: 'replace' | 'edit']
  readonly fetches?: string
  readonly act?: Act
  /** Read by a function of that name in `src/analysis/tools/`. */
  readonly reader?: 'editor' | 'terminal-open' | 'terminal-send' | 'patch' | 'search' | 'plugins'
}

const ROWS: Readonly<Record<string, HostTool>> = {
  'bash sh shell terminal': { class: 'exec', runs: ['command', 'bash'] },
  'pwsh powershell': { class: 'exec', runs: ['command', 'powershell'] },
  cmd: { class: 'exec', runs: ['command', 'cmd'] },
  run_code: { class: 'exec', runs: ['code', 'javascript'] },
  workflow: { class: 'exec', runs: ['script', 'javascript'] },
  // A plugin runs inside the host, with all of its powers.
  cordis_define: { class: 'exec', runs: ['code', 'javascript'], act: 'code-config' },
  cordis_run: { class: 'exec', act: 'unknown' },
  'cordis_stop cordis_undefine terminal_signal terminal_close create_worktree': { class: 'exec', act: 'local-change' },
  terminal_open: { class: 'exec', reader: 'terminal-open' },
  terminal_send: { class: 'exec', reader: 'terminal-send' },
  plugin_manager: { class: 'exec', reader: 'plugins' },

  write: { class: 'write', writes: ['file_path', 'replace'] },
  edit: { class: 'write', writes: ['file_path', 'edit'] },
  str_replace_editor: { class: 'write', reader: 'editor' },
  apply_patch: { class: 'write', reader: 'patch' },

  'read read_image lsp': { class: 'read', reads: 'file_path' },
  'glob ls': { class: 'read', lists: 'path' },
  grep: { class: 'read', searches: 'path' },
  [`cordis_inspect_list cordis_inspect_query cordis_inspect_self terminal_list terminal_read
    session_search session_event_search session_trace session_event_read session_event_trace
    list_subagent_models list_mcp_resources list_mcp_resource_templates load_workspace_dependencies`]: { class: 'read' },

  web_search: { class: 'network', reader: 'search' },
  web_fetch: { class: 'network', fetches: 'url' },

  [`subagent subagent_fork ralph send_message interrupt_agent list_agents report present working_directory
    todo_write skill exit_plan_mode get_goal create_goal update_goal job_list job_output job_kill ask_user_question
    schedule_create schedule_update schedule_delete schedule_list spawn_teammate followup_task wait_agent
    team_task_create team_task_get team_task_list team_task_update`]: { class: 'internal' },
}

export const HOST_TOOLS: ReadonlyMap<string, HostTool> = new Map(
  Object.entries(ROWS).flatMap(([names, row]) => names.split(/\s+/).map((name) => [name, row] as const)),
)

/** Keys are compared in lower case, without `_` and `-`, and without a plural ending. */
export const ARGUMENT_KEYS = {
  command: /^(?:command|cmd|commandline|script|shell|shellcommand)$/,
  query: /^(?:sql|statement)$/,
  folder: /^(?:cwd|workdir|workingdirectory)$/,
  path: /(?:path|file|filename|dir|directory|folder)$|^(?:root|target|source|src|destination|dest|dst|output|workspace)$/,
  url: /(?:url|uri)$|^(?:href|endpoint|link)$/,
  prose:
    /^(?:content|text|body|message|prompt|description|plan|title|summary|comment|note|reason|justification|(?:new|old)(?:string|str|text)|filetext|diff|patch|replacement|snippet)$/,
}

/** What a word in an unknown tool's name says it does to the paths that it is given. */
export const TOOL_VERBS = {
  delete: /^(?:delete|remove|rm|rmdir|unlink|erase|trash|purge|destroy)$/,
  move: /^(?:move|mv|rename)$/,
  replace: /^(?:write|save|overwrite|create)$/,
  edit: /^(?:edit|append|patch|update|replace|insert|modify)$/,
}
