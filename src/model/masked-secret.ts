// What the model sees in place of a secret in a tool's result. It is spelled so that it can be recognised if it comes back.

export const maskedSecret = (name: string): string => `[masked-secret:${name}]`

/** The first placeholder in `text`. */
export const findMaskedSecret = (text: string): string | undefined => /\[masked-secret:[\w.-]{1,80}\]/.exec(text)?.[0]
