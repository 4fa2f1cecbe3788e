export const name = 'dsh-perm-gate'
export const inject = ['tools']

export function apply(): void {}
