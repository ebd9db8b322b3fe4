import { asName, blank, type Repair } from '@crg/tree-sitter';

const MACRO = String.raw`[A-Z_][A-Z\d_]{2,}`;
const FLAT_ARGUMENTS = String.raw`\([^()\n]*\)`;
/** Looks back from after a `name`, so that it runs only where that has matched. */
const startsStatement = (name: string): string =>
  String.raw`(?<=(?:(?<![^])|[;{}:)]|^[ \t]*#.*\n|^${MACRO}\n)\s{0,2000}^[ \t]*${name})`;

const pattern = (source: string): RegExp => new RegExp(source, 'gm');
const blankArguments = (call: string): string => call.replace(/\(.*/, blank);

/** Everyday uses of macros, and the corners of C++, that the grammars lack. */
export const repairs: Repair[] = [
  // A mark on a line of its own: `Q_OBJECT`, `G_BEGIN_DECLS`. Before `name(` it is a result type.
  [pattern(String.raw`\b${MACRO}(?=[ \t]*$)${startsStatement(MACRO)}(?!\s*(?:[^\w\s#~}]|\w+\s*[(;=]))`), blank],
  [
    pattern(
      String.raw`\bQ_(?:PROPERTY|ENUMS?|FLAGS?|INTERFACES)${FLAT_ARGUMENTS}|\bQ_(?:INVOKABLE|EMIT)\b|\bemit(?= +\w)`,
    ),
    blank,
  ],
  [/(?<=\b(?:public|protected|private) )(?:slots|Q_SLOTS)(?= *:)/g, blank],
  [/\b(?:signals|Q_SIGNALS)(?= *:[ \t]*$)/gm, (word) => 'public'.padEnd(word.length)],
  // A statement or declaration that brings its own semicolon.
  [
    pattern(
      String.raw`\b${MACRO}\(${startsStatement(String.raw`${MACRO}\(`)}.*\)(?=[ \t]*$)(?:[ \t]|\n(?![ \t]*#))(?=\s*[\w}#])`,
    ),
    (line) => `${line.slice(0, -1)};`,
  ],
  // A type: `LIST_HEAD(jobs, job) all;`.
  [pattern(String.raw`\b${MACRO}${FLAT_ARGUMENTS}(?=[ \t*]+\w+\s*[;=,[])(?<!#.{0,200})`), blankArguments],
  // An attribute or calling convention before a function's name.
  [/\b\w+\(\d+(?:, *\d+)*\)(?=\s+\**\w+\()(?<=\w[ *]+\w+\([\d, ]+\))/g, blank],
  [/\b(?:WINAPI|CALLBACK|APIENTRY|NTAPI|STDMETHODCALLTYPE|JNICALL|JNIEXPORT)\b(?=\s*[\w*])(?<!#.{0,200})/g, blank],
  [/\b\w+(?= +(?:void|char|int|long|float|double|struct)\b)(?<=\b(?:static|extern|inline) +\w+_\w+)/g, blank],
  [/\b(?:[A-Z_]*_)?UNUSED\b(?:\(\w+\))?(?<!#.{0,200})/g, (mark) => mark.replace(/^\w+\(?|\)$/g, blank)],
  [/\bMOCK_(?:CONST_)?METHOD\d*\((?<!#.{0,200})[^;]{0,2000};/g, blank],
  // Arguments that are no expressions: an operator, a type, or nothing.
  [/(?<=, ?)(?:[<>]=?|[=!]=)(?= ?[,)])/g, asName],
  [/(?<=\bva_arg ?\([^(),]+, ?)[^(),\n]+(?=\))/g, asName],
  [/(?<=[(,] ?)(?:(?:const|struct|unsigned) )*\w+ ?\*+(?=[,)])(?<=(?:=|\breturn) *\w+\([^()\n]{0,200})/g, asName],
  // `= {}` as a default argument, and a range of cases.
  [/(?<== ?)\{\}(?= ?[,)])/g, () => '0 '],
  [/ \.\.\. \S+(?=:)(?<=\bcase \S+ \.\.\. \S+)/g, blank],
  [/\b(?:PRI|SCN)[diouxX](?:\d+|PTR|MAX)\b(?<!#.{0,200})/g, blank],
  [/\*{1,3}(?=\[)(?<=\bnew [\w:<>]+ ?\*+)/g, blank],
  [/(?<=[\w)] ?(?:->|\.))\*(?=[\w(])/g, blank],
  [/\b__has_\w+\([^()\n]*\)/g, (test) => '1'.padEnd(test.length)],
  // A mark before a declaration's type, an empty argument, and a macro between two texts.
  [
    pattern(String.raw`^(?:${MACRO} )+(?=(?:const|static|struct|unsigned|void|char|int|bool|[\w:]+[ *&]+[\w:]+ ?\())`),
    blank,
  ],
  [/(?<=\w, ?) (?=,)/g, asName],
  [
    pattern(String.raw`(?<="\s*)${MACRO}(?:${FLAT_ARGUMENTS})?(?=\s*")|(?<="\s+)${MACRO}${FLAT_ARGUMENTS}(?=\s*[,)])`),
    blank,
  ],
  // A pointer to a member.
  [/(?<=\()\w+::(?=\*\w+\))/g, blank],
  // C23 and C++20 to C++26.
  [/^[ \t]*(?:export +)?(?:module|import)\b(?: +[\w.:]+| *<[^>\n]+>| +"\w*")? *;|^[ \t]*export(?= +\w)/gm, blank],
  [/(?<=\( *)this(?= +\w)|(?<=\w)\.\.\.\[[^\]\n]*\]|(?<== *delete)\("\w*"\)/g, blank],
  [/(?<=\bif +)!? *consteval\b/g, (word) => '(1)'.padEnd(word.length)],
  [/\b(?:_BitInt\(\d+\)|typeof(?:_unqual)?\(\w+\))(?=[ *]+\w)/g, (type) => 'int'.padEnd(type.length)],
  [/(?<=^[ \t]*)#[ \t]*embed\b.*/gm, (line) => '0'.padEnd(line.length)],
  // A list of entries that another file holds.
  [/^[ \t]*#[ \t]*include\b(?<=[,{=]\s{1,200}#[ \t]*include).*(?=\s*[}\w{])/gm, blank],
];
