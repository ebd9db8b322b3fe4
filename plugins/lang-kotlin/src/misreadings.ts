import type { Extractor, Repair, SyntaxNode } from '@crg/tree-sitter';

const BEFORE_CONSTRUCTOR = String.raw`@\w.*|private|internal|protected|public|actual|/\*(?:[^*]|\*(?!/))*\*/`;
const CONSTRUCTOR = new RegExp(
  String.raw`(?<=\bclass [^\n{(]+|\n[ \t]*>)(?:\n\s*(?:${BEFORE_CONSTRUCTOR}))*\s+(?:actual )?constructor\b`,
  'g',
);

/** The grammar takes a primary constructor on a line of its own for a secondary one. */
export const joinConstructors = (text: string): string =>
  text.includes('constructor') ? text.replace(CONSTRUCTOR, (header) => header.replaceAll('\n', ' ')) : text;

/** The grammar lacks strings such as `$$"…"`, in which fewer dollars than that are plain text. */
const disguiseDollars = (text: string): string =>
  text.replace(
    /(?<=[\s(,=[])(\${2,})("""[^]*?"""|"(?:[^"\\\n]|\\.)*")/g,
    (_, { length }: string, literal: string) =>
      ' '.repeat(length) + literal.replace(/\$+/g, (run) => (run.length < length ? '' : '$').padStart(run.length, '_')),
  );

/** Nor does it let a raw string end with a quote of its own. */
export const disguiseStrings = (text: string): string =>
  disguiseDollars(text).replace(/"""[^]*?"{3,}/g, (literal) => `"""${literal.slice(3).replace(/"(?="{3,}$)/g, '_')}`);

/**
 * The grammar may read an annotated declaration as an expression, with `class` for a name. Inside a class, where no
 * expression can stand, it reads the same text well.
 */
export function declarationsOf(x: Extractor, { children }: SyntaxNode, repairs: readonly Repair[]): SyntaxNode[] {
  const at = children.findIndex(({ type }) => type === 'annotated_expression');
  if (at < 0) return children;
  const [{ text }, { start }] = [x.facts, children[at]];
  const code = joinConstructors(text.slice(start));
  for (const variant of [
    code,
    repairs.reduce((result, [pattern, rewrite]) => result.replace(pattern, rewrite), code),
  ]) {
    const { root, errors } = x.reader.readFragment(text, start, ['class _ {', variant, '\n}']);
    if (errors.length === 0) return [...children.slice(0, at), ...root.first!.inside('class_body')];
  }
  return children;
}
