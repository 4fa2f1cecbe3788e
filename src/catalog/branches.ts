export const PROTECTED_BRANCHES: readonly string[] = ['main', 'master', 'production', 'release', 'stable']
