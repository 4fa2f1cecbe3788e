import fc from 'fast-check'

const SPLINTERS = [
  ...'\'"`$@(){}[];|&,.:=#<>-%!^*?\\/ \n\r\t1“”‘–\u00a0',
  '<#',
  '#>',
  '@"\n',
  '\n"@',
  "@'\n",
  "\n'@",
  '$(',
  '--%',
  ' -- ',
  '&&',
  '2>',
  '::',
  ' ls ',
  '; ls;',
]

/** The sources with a few characters inserted or cut out. */
export const mutationsOf = (sources) =>
  fc
    .tuple(
      fc.constantFrom(...sources),
      fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom('', ...SPLINTERS)), { minLength: 1, maxLength: 3 }),
    )
    .map(([source, edits]) =>
      edits.reduce((text, [place, cut, splinter]) => {
        const at = place % (text.length + 1)
        return text.slice(0, at) + splinter + text.slice(at + cut)
      }, source),
    )
