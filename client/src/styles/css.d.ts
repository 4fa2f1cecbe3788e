/** The build turns a style sheet into its text, since the host serves no CSS file for a plugin. */
declare module '*.css' {
  const text: string
  export default text
}
