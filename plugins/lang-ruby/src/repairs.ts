import { asName, blank, type Repair } from '@crg/tree-sitter';

/** Valid Ruby that the grammar lacks. */
export const repairs: Repair[] = [
  // A line that goes on with a logical operator.
  [/\n[ \t]*(?:&&|\|\||and\b|or\b)/g, (start) => `${start.slice(1)}\n`],
  // A nameless block or rest that is passed on from a line of its own.
  [/(?:&|\*\*?)(?<=[,(]\s*[&*]{1,2})(?=[ \t\r]*\n\s*\))/g, (sign) => (sign === '&' ? blank(sign) : asName(sign))],
  // The symbol of a global that is named by a sign.
  [/(?<=:)\$[^\w\s{]/g, asName],
  // An endless method whose body is a call without brackets.
  [
    /(?<=^[ \t]*def [\w.?!]+(?:\([^()\n]*\))? = [\w.?!]+) (?=["\w:@])(?!if |unless |do\b|rescue |and |or |in )/gm,
    () => '+',
  ],
];

/** The grammar loses the rest of the file at a heredoc that ends inside an interpolation, as within another heredoc. */
const withoutInnerHeredocs = (text: string): string =>
  text.replace(/<<[~-](?<=#\{[^{}]{0,200})(\w+)[^\n{}]*\n[^]*?^[ \t]*\1$/gm, (heredoc) =>
    heredoc.replace(/^<<.\w+/, asName).replace(/\n[^]*/, blank),
  );

/** It takes the `end` after a nameless block that is passed without brackets for that block's name. */
const withoutLastBlocks = (text: string): string => text.replace(/,\s+&(?=[ \t]*\n\s*end\b)/g, blank);

/** For valid Ruby that the grammar misreads. */
export const disguise = (text: string): string => withoutLastBlocks(withoutInnerHeredocs(text));
