import { asName, blank, conditionalsRepair, type Repair } from '@crg/tree-sitter';
import { macroRepairs } from './macro-repairs.js';

const INSIDE = String.raw`(?:[^()]|\((?:[^()]|\([^()]*\))*\))*`;

const pattern = (source: string): RegExp => new RegExp(source, 'gm');
const as = (replacement: string) => (text: string) => replacement.padEnd(text.length);
/** `name(value)` or `name{value}` as `name=value`. */
const asAssignment = (text: string): string => `${text.slice(0, -1).replace(/[({]/, '=')} `;

const preprocessor: Repair[] = [
  [/\b__has_\w+\([^()\n]*\)/g, as('1')],
  [/^[ \t]*#[ \t]*(?:error|warning|pragma|undef)\b.*(?<!\\)$/gm, blank],
  [/\b__builtin_available\([^()\n]*\)/g, as('1')],
  [/(?<=^[ \t]*)#[ \t]*embed\b.*/gm, as('0')],
  [/\.\.\.(?=\))(?<=#[ \t]*define \w+\([\w, ]*\w\.\.\.)/g, blank],
  // A value or a list of entries that another file holds.
  [/^[ \t]*#[ \t]*include\b(?<=(?:[(,=]|\breturn)\s{1,200}#[ \t]*include).*(?=\s*[;,)])/gm, as('0')],
  [
    /^[ \t]*#[ \t]*include\b(?<=(?:[,="]|(?:=|\benum[\w :]*)\s*\{)\s{1,200}#[ \t]*include).*$(?=\s*[}\w{";,)])(?<!#.*\n\s*#.*)/gm,
    blank,
  ],
  conditionalsRepair,
];

const c: Repair[] = [
  [
    pattern(
      String.raw`\b(?:__attribute__|__declspec) ?\(${INSIDE}\)(?<!#.{0,200})|\[\[[a-z][\w:, ]*(?:\("\w*"\))?\]\]`,
    ),
    blank,
  ],
  // A label before a declaration, a directive or the end of a block.
  [/^[ \t]*(?!default|public|protected|private)\w+:(?=[ \t]*$)(?<=[;{}]\s{1,200}\w+:)/gm, blank],
  [/ \.\.\. \S+(?=:)(?<=\bcase \S+ \.\.\. \S+)/g, blank],
  [/\b(?:_BitInt\(\d+\)|typeof(?:_unqual)?\(\w+\))(?=[ *]+\w)/g, as('int')],
  // A header of C is read as C++, whose keywords it may use as names.
  [/\b(?:template|new|class|private|public|namespace|delete)(?=[,;)])(?<=\w[ *]+\w+)(?<!operator \w+)/g, asName],
];

const cpp: Repair[] = [
  // Modules, and the instantiation of a template.
  [/^[ \t]*(?:export +)?(?:module|import)\b(?: +[\w.:]+| *<[^>\n]+>| +"\w*")? *;|^[ \t]*export(?= +\w)/gm, blank],
  [/^[ \t]*(?:extern +)?template\s+\w[^;{}]*;|\bextern "\w*"(?= typedef\b)/gm, blank],
  // A default argument without a name, or in braces.
  [/ (?== [\w{])(?<=[\w>][*&]+(?: const)? +)/g, asName],
  [/\{\}(?<==\s*\{\})(?=\s*[,)])/g, as('0')],
  [/\{(?<=[\w>&*] +\w+ =\s+\{)[^{}.][^{}]{0,200}\}(?=\s*[,)])/g, (list) => `(${list.slice(1, -1)})`],
  // A designator before braces, a bit field with a value, and a reference that is given one in brackets.
  [/\.(?<=[{,]\s*\.)\w+(?=\{)|:(?<=\w *:) ?\d+(?= += )/g, blank],
  [pattern(String.raw`(?<=^[ \t]*(?:const )?auto ?& ?)\w+\(${INSIDE}\)(?=;)`), asAssignment],
  // A lambda's captures in brackets, and its result where it has no parameters.
  [
    pattern(String.raw`(?<=[\s({=]\[(?:[^[\]\n]*, )?&?)\w+(?:\{[^{}]+\}|\(${INSIDE}\))(?=[^[\]\n]*\] ?[({])`),
    asAssignment,
  ],
  [/(?<=[\s(=]\[[&=\w, ]*\] )(?:mutable\b|->)[^{;\n]*(?=\{)/g, blank],
  // An assignment before a comma in brackets.
  [/=(?<=[(?:] ?\([\w.>-]+ =)(?= [^;\n]*, )/g, as('+')],
  // A branch of `?:` that throws.
  [/\bthrow(?= \w)(?<=\s[?:] throw)/g, blank],
  // The suffix of a text that goes on.
  [/(?<=")sv?(?=\s+")/g, blank],
  // A type where a value stands.
  [pattern(String.raw`(?<=\btypeid\()${INSIDE}(?=\))|\bdecltype\(${INSIDE}\)(?=[({])`), asName],
  [/(?<=\bnew )\(\w+\)(?=;)/g, (type) => type.replace(/[()]/g, ' ')],
  [/\btypename(?= [\w<>:]+::\w+\{)/g, blank],
  [/\*{1,3}(?=\[)(?<=(?:\bnew |<)[\w:<>]+ ?\*+)/g, blank],
  [/\bunsigned(?=\{)|\boperator (?:new|delete)(?=\()(?<=[=?:(] ?operator \w+)(?<!\w::operator \w+)/g, asName],
  // The base of an unnamed enum, a template's destructor that is called, and `using` of a pack.
  [/(?<=\benum ): [\w: ]+(?=\s*\{)|(?<=(?:->|\.)~\w+)<[^()\n]*>|\busing [^;\n]*\.\.\.;/g, blank],
  // A pointer to a member.
  [/(?<=[\w)] ?)(?:->|\.)\*(?=\()/g, as('+')],
  [/(?<=[\w)] ?(?:->|\.))\*(?=\w)|(?<=\()[\w<>:]+::(?=\*\w*\))/g, blank],
  // C++23 and C++26, and a deleted function that is no member.
  [/this(?<=\(\s*this)(?= +\w)|(?<=\w)\.\.\.\[[^\]\n]*\]|=(?<=\) *=) *delete(?:\("\w*"\))?(?=;)/g, blank],
  [/(?<=\bif +)!? *consteval\b/g, as('(1)')],
];

/** Valid code that the grammars lack. A pattern should not start by looking back over spaces: comments are many. */
export const repairs: Repair[] = [...preprocessor, ...c, ...macroRepairs, ...cpp];
