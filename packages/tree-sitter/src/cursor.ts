import { fileURLToPath } from 'node:url';
import type { Tree } from 'web-tree-sitter';

type Call = (tree: number) => number;

/** Functions of web-tree-sitter's WebAssembly module. Each finds the cursor in a shared buffer, and leaves it there. */
export interface CursorCalls {
  rootNode: Call;
  create: Call;
  free: Call;
  gotoFirstChild: Call;
  gotoNextSibling: Call;
  gotoParent: Call;
  typeId: Call;
  fieldId: Call;
  isMissing: Call;
  start: Call;
  end: Call;
}

const EXPORTS: Record<keyof CursorCalls, string> = {
  rootNode: '_ts_tree_root_node_wasm',
  create: '_ts_tree_cursor_new_wasm',
  free: '_ts_tree_cursor_delete_wasm',
  gotoFirstChild: '_ts_tree_cursor_goto_first_child_wasm',
  gotoNextSibling: '_ts_tree_cursor_goto_next_sibling_wasm',
  gotoParent: '_ts_tree_cursor_goto_parent_wasm',
  typeId: '_ts_tree_cursor_current_node_type_id_wasm',
  fieldId: '_ts_tree_cursor_current_field_id_wasm',
  isMissing: '_ts_tree_cursor_current_node_is_missing_wasm',
  start: '_ts_tree_cursor_start_index_wasm',
  end: '_ts_tree_cursor_end_index_wasm',
};

async function load(): Promise<CursorCalls> {
  // Emscripten adds the module's exports to the options that it is given.
  const module: Record<string, unknown> = {
    locateFile: () => fileURLToPath(new URL('../grammars/web-tree-sitter.wasm', import.meta.url)),
  };
  await (await import('web-tree-sitter')).Parser.init(module);
  return Object.fromEntries(
    Object.entries(EXPORTS).map(([call, name]) => {
      if (typeof module[name] !== 'function')
        throw new Error(`web-tree-sitter lacks ${name}: it is another version, or was set up already.`);
      return [call, module[name]];
    }),
  ) as unknown as CursorCalls;
}

let runtime: Promise<CursorCalls> | undefined;

/** Sets up web-tree-sitter, once. */
export const loadRuntime = (): Promise<CursorCalls> => (runtime ??= load());

/**
 * Lends a cursor at the root, as the tree's address to pass to `calls`. `TreeCursor` copies itself in and out of the
 * buffer at each step, which doubles the cost of a walk. `walk` must not use web-tree-sitter in any other way, since
 * that overwrites the buffer.
 */
export function withCursor<T>(calls: CursorCalls, tree: Tree, walk: (address: number) => T): T {
  const address = (tree as unknown as [number])[0];
  calls.rootNode(address);
  calls.create(address);
  try {
    return walk(address);
  } finally {
    calls.free(address);
  }
}
