import { asName, type Repair } from '@crg/tree-sitter';

const BRACKETS = String.raw`\[(?:[^[\]]|\[[^[\]]*\])*\]`;

/** Valid Go that the grammar lacks. */
export const repairs: Repair[] = [
  // `new` of a value, and a function of the project's that is named `make`. `*T` and `T[A]` read as values too.
  [
    /(?<![\w.])new(?=\((?!\s*(?:[*(]*(?:\[|(?:map|chan|struct|interface)\b|func\([^{\n]*\)\s*$)|<-\s*chan\b)))/gm,
    asName,
  ],
  [/(?<![\w.])new(?=\((?:\[|map\[)(?:[^(){}\n]|interface\{\})*(?<!interface|struct ?)\{)/g, asName],
  [/(?<![\w.])make(?=\(\s*[\d"&-])/g, asName],
  // The type parameters of a method.
  [
    new RegExp(String.raw`${BRACKETS}(?=\()(?<=^func \([^()]*\) \w+${BRACKETS})`, 'gm'),
    (list) => list.replace(/./g, ' '),
  ],
];
