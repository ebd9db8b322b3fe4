import { asName, blank, type Repair } from '@crg/tree-sitter';

const ATTRIBUTE = String.raw`#\[(?:[^[\]]|\[[^[\]]*\])*\]`;
const ITEM = 'pub|fn|async|unsafe|const|static|mod|use|struct|enum|impl|trait|type|extern|macro_rules';

/** Valid Rust that the grammar lacks. */
export const repairs: Repair[] = [
  [/\bunsafe(?=\s+extern\s*(?:"\w*"\s*)?\{)/g, blank],
  [/\b(?:safe(?=\s+(?:fn|static)\b)|unsafe(?=\s+static\b))/g, blank],
  [/\bpub(?=\s+type\s+\w+;)/g, blank],
  // A variable named `raw`, and a macro that is named like a keyword or a type.
  [/(?<=&\s*)raw\b(?!\s+(?:const|mut)\b)|\b(?:try|str|bool|char|[iuf](?:8|16|32|64|128|size))(?=!\s*[([{])/g, asName],
  // An attribute on a field of a pattern, an item of a tuple or a closure's parameter. Those of items stay.
  [new RegExp(String.raw`(?<=[(,|{]\s*)(?:${ATTRIBUTE}\s*)+(?=[\w(&]|\.\.)(?!(?:${ITEM})\b)`, 'g'), blank],
  [/(?<=[\w>)\]]),(?=\s*\|\s*(?:\{|->))/g, blank],
  [/(?<=<\s*)-(?=\d)/g, blank],
  [/(?<=<[\w:]+)::(?=<)/g, blank],
  // Tokens that only a macro takes.
  [/~|\$(?![\w($])/g, blank],
  [/(?<=\bstruct\s+\w+(?:<[^;{}()]*>)?\s+)where\b[^;{}]*(?=;)/g, blank],
  [/\(\)(?=:\s)(?<=(?:\bwhere|,)\s+\(\))/g, asName],
  // Constant traits, and the manifest of a script.
  [/\bconst(?=\s+(?:unsafe\s+)?(?:trait|impl)\b)|(?<=\bimpl(?:<[^{;]*>)?\s+)const\b|\[const\]/g, blank],
  [/(?<=^(?:#!.*\n)?\s*)(-{3,})(?!-)[^]*?\n\1(?!-)/g, blank],
];
