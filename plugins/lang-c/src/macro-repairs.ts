import { asName, blank, type Repair } from '@crg/tree-sitter';

const MACRO = String.raw`(?:_+[A-Z]|[A-Z][A-Z\d_])[A-Z\d_]+`;
/** With the `X` of a list of macros. */
const STATEMENT = `(?:${MACRO}|XX?)`;
const FLAT_ARGUMENTS = String.raw`\([^()\n]*\)`;
const ARGUMENTS = String.raw`\((?:[^();]|\([^();]*\)){0,2000}\)`;
const KEYWORD = String.raw`(?:return|else|case|goto|new|delete|throw|do|co_\w+|typedef|using|operator|sizeof)\b`;
const SPECIFIER =
  '(?:static|extern|inline|const|volatile|constexpr|virtual|explicit|friend|' +
  String.raw`unsigned|signed|long|short|struct|class|union|enum|typename|register|mutable)\b`;
/** A word that may name a type, a macro or what is declared. */
const WORD = String.raw`(?!${KEYWORD}|${SPECIFIER})[A-Za-z_][\w:]*`;
/** Looks back from after a `name`, so that it runs only where that has matched. */
const startsStatement = (name: string): string =>
  String.raw`(?<=(?:(?<![^])|[;{}:)]|^[ \t]*#.*\n|^${MACRO}\n)\s{0,2000}^[ \t]*${name})`;

const pattern = (source: string): RegExp => new RegExp(source, 'gm');
const blankArguments = (call: string): string => call.replace(/\(.*/, blank);

/** Everyday uses of macros that the grammars lack. */
export const macroRepairs: Repair[] = [
  // A mark on a line of its own: `Q_OBJECT`, `G_BEGIN_DECLS`. Before `name(` it is a result type, but for a mark.
  [
    pattern(
      String.raw`\b${MACRO}(?=[ \t]*$)${startsStatement(MACRO)}` +
        String.raw`(?:(?=\n\n|\s+${MACRO}\(.*\)$\s*[\w}#])|(?!\s*(?:[^\w\s#~}]|\w+\s*[(;=])))`,
    ),
    blank,
  ],
  [
    pattern(
      String.raw`\bQ_(?:PROPERTY|ENUMS?|FLAGS?|INTERFACES)${FLAT_ARGUMENTS}|\bQ_(?:INVOKABLE|EMIT)\b|\bemit(?= +\w)`,
    ),
    blank,
  ],
  [/\((?<=\b(?:SIGNAL|SLOT)\(\w+\()[^()]+\)(?=\))/g, blank],
  [/(?<=\b(?:public|protected|private) )(?:slots|Q_SLOTS)(?= *:)/g, blank],
  [/\b(?:signals|Q_SIGNALS)(?= *:[ \t]*$)/gm, (word) => 'public'.padEnd(word.length)],
  // A statement or declaration that brings its own semicolon.
  [
    pattern(
      String.raw`\b${STATEMENT} *\(${startsStatement(String.raw`${STATEMENT} *\(`)}.*\)` +
        String.raw`(?=[ \t]*$)(?:[ \t]|\n(?![ \t]*#))(?=\s*(?:[\w}#]|(?![^])))`,
    ),
    (line) => `${line.slice(0, -1)};`,
  ],
  // The head of a block, and a wrapper around a declaration.
  [/ (?=\{)(?<=^[ \t]+(?!if|while|switch)\w+\((?:"\w*"|\d+)\) )(?<=[;{}]\s+.*)/gm, () => ';'],
  [
    pattern(String.raw`(?<=^[ \t]+)${MACRO}\((?:${SPECIFIER} )*\w+ \**\w+(?: = .*|\[\w+\])?\)(?=;)`),
    (call) => call.replace(/^\w+\(|\)$/g, blank),
  ],
  [pattern(String.raw`(?<=\b(?:class|struct) )${MACRO}${FLAT_ARGUMENTS}(?= \w)`), blank],
  // A macro that brings the brackets of a condition: `if UNLIKELY (failed)`.
  [pattern(String.raw`(?<=\b(?:if|while) )${MACRO}(?= *\()`), blank],
  // A type: `LIST_HEAD(jobs, job) all;`.
  [pattern(String.raw`\b${MACRO}${FLAT_ARGUMENTS}(?=[ \t*]+\w+\s*[;=,[])(?<!#.{0,200})`), blankArguments],
  // No call has a name right after it, so this is a type too: `g_autoptr(File) file = …`.
  [
    pattern(String.raw`\b(?!(?:if|while|for|switch)\b)${WORD}\(\w+\)(?= \w+ ?[;=])(?<=^[ \t]+\w+\(\w+\))`),
    blankArguments,
  ],
  // An attribute or calling convention before a function's name.
  [/\b\w+\(\d+(?:, *\d+)*\)(?=\s+\**\w+\()(?<=\w[ *]+\w+\([\d, ]+\))/g, blank],
  [
    /\b(?:WINAPI|CALLBACK|APIENTRY|NTAPI|STDMETHODCALLTYPE|JNICALL|JNIEXPORT|__stdcall|__cdecl)\b(?=\s*[\w*])(?<!#.{0,200})/g,
    blank,
  ],
  [/\b\w+(?= +(?:void|char|int|long|float|double|struct)\b)(?<=\b(?:static|extern|inline) +\w+_\w+)/g, blank],
  [/\b(?:[A-Z_]*_)?UNUSED\b(?:\(\w+\)(?!;))?(?!\()(?<!#.{0,200})/g, (mark) => mark.replace(/^\w+\(?|\)$/g, blank)],
  [/\bMOCK_(?:CONST_)?METHOD\d*\((?<!#.{0,200})[^;]{0,2000};/g, blank],
  // Arguments that are no expressions: an operator, a selector, a type, or nothing.
  [/(?<=, ?)(?:[<>]=?|[=!]=)(?= ?[,)])/g, asName],
  [pattern(String.raw`(?<=\b${MACRO}\()(?:\w+:)+(?=\))`), asName],
  [/(?<=\bva_arg ?\([^(),]+, ?)[^(),\n]+(?=\))/g, asName],
  [
    pattern(
      String.raw`(?<=\w\(|, ?)(?:(?:const |unsigned )*(?:struct|union|enum|unsigned) \w+ ?\**|(?:const )?\w+ ?\*+)(?=[,)])` +
        String.raw`(?<=(?:=|\breturn|^[ \t]+(?:if ?\()?)[ (]*\w+\([^;\n]{0,200})`,
    ),
    asName,
  ],
  [/(?<=\w, ?) (?=,)|(?<=\w\(), /g, (gap) => (gap === ' ' ? '_' : '_,')],
  // A mark before a declaration's type.
  [
    pattern(String.raw`^(?:${MACRO} )+(?=(?:const|static|struct|unsigned|void|char|int|bool|[\w:]+[ *&]+[\w:]+ ?\())`),
    blank,
  ],
  // One word too many in a declaration: a mark after the type or the name, or else before the type.
  [
    pattern(String.raw`\b${MACRO}\b(?=[ *]+\w+ ?[(;=[])(?<=\b${WORD}[ *]+\w+)(?<=^[\w *]+)(?<!\b${MACRO}[ *]+\w+)`),
    blank,
  ],
  [
    pattern(
      String.raw` ${MACRO}(?:${ARGUMENTS})?(?= ?[;=])(?<=^[\w \t*]*\b${WORD}[ *]+${WORD}(?:\[\w*\])? \w+(?:${ARGUMENTS})?)`,
    ),
    blank,
  ],
  [pattern(String.raw`(?<=^[ \t]*(?:${SPECIFIER} )*)${WORD}(?= +${WORD}[ *]+${WORD} ?[(;=[])`), blank],
  // A mark after an operator's parameters.
  [pattern(String.raw`\b${MACRO}(?=\s*[{;])(?<=\boperator\b[^;{}\n]{1,200}\) (?:const )?\w+)`), blank],
  // A macro beside a text.
  [
    pattern(
      String.raw`\b(?<="\s*)${MACRO}(?:${FLAT_ARGUMENTS})?(?=\s*")|` +
        String.raw`\b(?<="\s+)${MACRO}(?:${FLAT_ARGUMENTS})?(?=\s*[,)<;])|` +
        String.raw`(?<=" )\w+\(\w+\)(?= ")|\b${MACRO}\("\w*"\)(?=\s*")`,
    ),
    blank,
  ],
  [/\b(?:\w+_)?(?:PRI|SCN)[a-zX]\w*\b(?<="\s*\w+)(?<!#.{0,200})/g, blank],
];
