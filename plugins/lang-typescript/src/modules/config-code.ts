/*
 * Reads the literals of a config that is written in code. Imports are resolved without the compiler, which takes
 * longer to load than a refresh may, so this knows only tokens and brackets.
 */

/** A token, or what stands between a pair of brackets. */
export type Piece = string | Group;
export interface Group {
  readonly bracket: string;
  readonly pieces: Piece[];
}

const TOKEN = new RegExp(
  [
    /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
    /'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`[^`]*`/,
    /(?<=[:(,=] ?)\/(?:[^/\\\n]|\\.)+\//,
    /[\w$]+|\S/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const MAX_DEPTH = 100;
const MAX_CONSTANTS = 4;

export const isGroup = (piece: Piece | undefined, bracket?: string): piece is Group =>
  typeof piece === 'object' && (bracket === undefined || piece.bracket === bracket);

/** The text of a string, or the source of a regular expression. */
export function textOf(piece: Piece | undefined): string | undefined {
  if (typeof piece !== 'string' || !/^['"`/]./s.test(piece)) return undefined;
  return piece.startsWith('/') ? piece.slice(1, -1) : piece.slice(1, -1).replace(/\\(.)/g, '$1');
}

/** The parts of a group between its commas. */
export function itemsOf({ pieces }: Group): Piece[][] {
  const items: Piece[][] = [[]];
  for (const piece of pieces) {
    if (piece === ',') items.push([]);
    else items.at(-1)!.push(piece);
  }
  return items;
}

/** `{ a }` gives `a` the value `a`. */
export const entriesOf = (object: Group): [key: string, value: Piece[]][] =>
  itemsOf(object).flatMap(([key, colon, ...value]) =>
    typeof key === 'string' && (colon ?? ':') === ':' ? [[textOf(key) ?? key, colon ? value : [key]]] : [],
  );

export class ConfigCode {
  readonly #groups: Group[] = [{ bracket: '', pieces: [] }];

  constructor(text: string) {
    const open = [this.#groups[0]];
    for (const [token] of text.matchAll(TOKEN)) {
      if (/^\/[/*]/.test(token) || open.length > MAX_DEPTH) continue;
      if (')]}'.includes(token)) open.length = Math.max(open.length - 1, 1);
      else if ('([{'.includes(token)) {
        const group = { bracket: token, pieces: [] };
        open.at(-1)!.pieces.push(group);
        open.push(group);
        this.#groups.push(group);
      } else open.at(-1)!.pieces.push(token);
    }
  }

  /** The values that any object gives this key. */
  valuesOf(key: string): Piece[][] {
    const entries = this.#groups.filter(({ bracket }) => bracket === '{').flatMap(entriesOf);
    return entries.flatMap(([name, value]) => (name === key ? [this.constant(value[0]) ?? value] : []));
  }

  /** What a constant is given, as far as that is a literal or a chain of names and calls. */
  constant(name: Piece | undefined): Piece[] | undefined {
    for (const { pieces } of typeof name === 'string' ? this.#groups : []) {
      const at = pieces.findIndex((one, i) => one === name && pieces[i - 1] === 'const' && pieces[i + 1] === '=');
      if (at < 0) continue;
      let end = at + (pieces[at + 2] === 'new' ? 4 : 3);
      while (isGroup(pieces[end], '(') || pieces[end] === '.' || pieces[end] === '+')
        end += isGroup(pieces[end]) ? 1 : 2;
      return pieces.slice(at + 2, end);
    }
    return undefined;
  }

  /**
   * The strings in a value, in their order. Whichever way it is worked out, they are the parts of a path from the
   * config's folder: `resolve(__dirname, 'src')`, `new URL('./src', import.meta.url)`.
   */
  pathParts(value: readonly Piece[], depth = 0): string[] {
    return value.flatMap((piece, at) => {
      if (isGroup(piece)) return this.pathParts(piece.pieces, depth);
      if (/^(__dirname|cwd)$/.test(piece) || (piece === 'dirname' && value[at - 2] === 'meta')) return ['.'];
      const text = textOf(piece);
      if (text !== undefined) return [text.replace(/^\$\{[^}]*\}/, '.')];
      const isConstant = depth < MAX_CONSTANTS && /^\w/.test(piece) && value[at + 1] !== '.' && !isGroup(value[at + 1]);
      return isConstant ? this.pathParts(this.constant(piece) ?? [], depth + 1) : [];
    });
  }
}
