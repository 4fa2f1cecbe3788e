// Parses a skeleton (see `skeleton.ts`) with tree-sitter, which loads on first use. Trees live in WebAssembly memory, so
// each is copied out and freed at once.
import { existsSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { TreeCursor } from 'web-tree-sitter'
import { onDemand } from '../../on-demand.ts'

export interface Branch {
  readonly type: string
  /** Empty unless it has no children. */
  readonly text: string
  readonly children: readonly Branch[]
}

/** The build puts each module beside the bundle; run from source, it is in its package. */
function wasmOf(library: string): string {
  const bundled = fileURLToPath(new URL(`${library}.wasm`, import.meta.url))
  return existsSync(bundled)
    ? bundled
    : fileURLToPath(new URL(`../../../../node_modules/${library}/${library}.wasm`, import.meta.url))
}

const parser = onDemand(async () => {
  const { Language, Parser } = await import('web-tree-sitter')
  await Parser.init({ locateFile: () => wasmOf('web-tree-sitter') })
  return new Parser().setLanguage(await Language.load(wasmOf('tree-sitter-powershell')))
})

/** Kept even with one child, since their place says what the child is. */
const MEANINGFUL = new Set(['flow_control_statement', 'statement_list', 'argument_expression_list'])

function copy(cursor: TreeCursor, skeleton: string): Branch {
  if (!cursor.gotoFirstChild())
    return { type: cursor.nodeType, text: skeleton.slice(cursor.startIndex, cursor.endIndex), children: [] }
  const children: Branch[] = []
  do children.push(copy(cursor, skeleton))
  while (cursor.gotoNextSibling())
  cursor.gotoParent()
  const type = cursor.nodeType
  return children.length === 1 && !MEANINGFUL.has(type) ? (children[0] as Branch) : { type, text: '', children }
}

/** Undefined when the skeleton breaks the grammar. Throws `NotLoaded` until the grammar is there. */
export function parseSkeleton(skeleton: string): Branch | undefined {
  // Recovering from an error takes tree-sitter far longer than parsing, and we have no use for the result.
  const tree = parser().parse(skeleton, null, { progressCallback: ({ hasError }) => hasError })
  if (!tree) return void parser().reset()
  const cursor = tree.walk()
  try {
    return tree.rootNode.hasError ? undefined : copy(cursor, skeleton)
  } finally {
    cursor.delete()
    tree.delete()
  }
}
