// How to tell a script's language, and where installed code lives.

const LANGUAGES = [
  ['bash', /^(?:sh|bash|zsh|dash|ksh|ash|bats|command)$/],
  ['powershell', /^(?:ps1|psm1|pwsh|powershell)$/],
  ['cmd', /^(?:bat|cmd)$/],
  ['python', /^(?:py[3w]?|python[\d.]*|pypy[\d.]*|uv)$/],
  ['javascript', /^(?:[cm]?[jt]s|[jt]sx|node|nodejs|bun|deno|ts-node|zx|npx)$/],
  ['perl', /^(?:pl|perl)$/],
  ['ruby', /^(?:rb|ruby)$/],
  ['php', /^php$/],
  ['awk', /^[gmn]?awk$/],
] as const

/** By the `#!` line, else the extension. A shell runs a file with neither as its own. Undefined: a language we do not read. */
export function languageOfScript(path: string, text: string): (typeof LANGUAGES)[number][0] | undefined {
  const interpreter = /^#!\s*(?:\S*\/)?(?:env\s+(?:-\S+\s+|\w+=\S*\s+)*)?(?:\S*\/)?(\S+)/.exec(text.slice(0, 256))?.[1]
  const name = (interpreter ?? /\.(\w+)$/.exec(path)?.[1] ?? 'sh').toLowerCase()
  return LANGUAGES.find(([, fits]) => fits.test(name))?.[0] ?? (interpreter === undefined ? 'bash' : undefined)
}

const INSTALLED = [
  /(?:^|\/)(?:node_modules|site-packages|vendor\/(?:bin|bundle)|\.yarn\/releases)\//,
  /(?:^|\/)[^/]*env[^/]*\/(?:bin|scripts)\/(?:activate(?:\.\w+)?|python[\d.]*|pip[\d.]*|pytest)(?:\.exe)?$/i,
  /^\/(?:usr\/(?:local\/)?(?:s?bin|lib|libexec|share|go)|s?bin|opt|snap|nix\/store|home\/linuxbrew|applications|etc\/profile)(?:[/.]|$)/i,
  /^[a-z]:\/(?:windows|program files[^/]*|programdata\/chocolatey)\//i,
  /\/\.(?:nvm|cargo|rustup|pyenv|rbenv|rvm|sdkman|asdf|volta|bun|deno|dotnet|local\/share\/mise)\/|\/(?:mini|ana)conda\d?\/|\/miniforge\d?\//,
]

/** Whether a package manager or the system put this file here. */
export const isInstalledCode = (path: string): boolean => INSTALLED.some((place) => place.test(path))

/** Files of version managers and virtual environments, whose folder is usually asked for at run time. */
export const SETS_UP_SHELL = /\/(?:bin\/activate|profile\.d\/\w+\.sh|(?:nvm|asdf|sdkman-init)\.sh)$/
