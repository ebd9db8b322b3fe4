// The kinds of breaking edit, for each language. An edit replaces one match of a pattern, whose group `name` is the
// thing that it breaks, and keeps every line in its place. Without a replacement, the file is deleted.

const RENAME = '$<head>$<name>Renamed';
const TS_FUNCTION = String.raw`^(?<head>export function )(?<name>\w+)(?<open>(?:<[^(\n]*>)?\()`;
const GO_FUNCTION = String.raw`^(?<head>func (?:\([^)]*\) )?)(?<name>\w+)\(`;
const JAVA_TYPE = String.raw`(?<type>[\w<>]+)(?<!return|new|throw|else|public|private|protected)`;
const JAVA_METHOD = String.raw`^(?<head> +(?:public |protected )?(?:static )?)${JAVA_TYPE} (?<name>[a-z]\w+)\(`;
const PYTHON_FUNCTION = String.raw`^(?<head> *)def (?<name>(?!__)\w+)\(`;

const at = (start, rest = '') => new RegExp(start + rest, 'gm');

export const EDITS = {
  typescript: {
    'rename a function': [at(TS_FUNCTION), `${RENAME}$<open>`],
    'rename a method': [/^(?<head> {2}(?:protected )?)(?!constructor|if|for)(?<name>\w+)(?=\(.*\).* \{$)/gm, RENAME],
    'rename a type': [/^(?<head>export (?:class|interface|type) )(?<name>\w+)/gm, RENAME],
    'rename a field': [
      /^(?<head> {2}(?:public |protected |readonly )*)(?<name>\w+)(?=\??: .*;$| = (?!.*,$))/gm,
      RENAME,
    ],
    hide: [/^export (?<head>function |class |const )(?<name>\w+)/gm, '$<head>$<name>'],
    'delete a module': [/^export (?:function|class) (?<name>\w+)/gm],
    'add a parameter': [at(TS_FUNCTION), '$&added: symbol, '],
    'change a parameter type': [
      at(TS_FUNCTION, String.raw`(?<first>\w+): [\w<>]+(?=[,)])`),
      '$<head>$<name>$<open>$<first>: RegExp',
    ],
    'change the result': [
      /^(?<head> *(?:export function )?(?<name>\w+)(?:<.*>)?\(.*\)): [A-Z][\w<>, ]+ \{$/gm,
      '$<head>: RegExp {',
    ],
    'make async': [
      /^export function (?<name>\w+)(?<rest>.*\)): (?<type>(?!void)[\w<>, ]+) \{$/gm,
      'export async function $<name>$<rest>: Promise<$<type>> {',
    ],
    'add to an interface': [/^export interface (?<name>\w+).*\{$/gm, '$& added(): void;'],
  },
  go: {
    'rename a function': [/^(?<head>func )(?<name>\w+)/gm, RENAME],
    'rename a method': [/^(?<head>func \([^)]*\) )(?<name>\w+)/gm, RENAME],
    'rename a type': [/^(?<head>type )(?<name>\w+)/gm, RENAME],
    'rename a field': [/(?<=^type \w+ struct \{\n(?:\t.*\n|\n)*)(?<head>\t)(?<name>\w+)(?= +[\w*[])/gm, RENAME],
    'delete a module': [/^package (?<name>\w+)/gm],
    'add a parameter': [at(GO_FUNCTION), '$&added chan bool, '],
    'change a parameter type': [
      at(GO_FUNCTION, String.raw`(?<first>\w+) [\w*.]+(?=[,)])`),
      '$<head>$<name>($<first> chan bool',
    ],
    'change the result': [
      at(GO_FUNCTION, String.raw`(?<rest>[^)]*\)) (?<type>[\w*.]+) \{$`),
      '$<head>$<name>($<rest> ($<type>, error) {',
    ],
    'add to an interface': [/^type (?<name>\w+) interface \{$/gm, '$& Added();'],
  },
  java: {
    'rename a method': [at(JAVA_METHOD), '$<head>$<type> $<name>Renamed('],
    'rename a type': [/^(?<head> +(?:\w+ )*(?:class|enum|interface) )(?<name>\w+)/gm, RENAME],
    'rename a field': [/^(?<head> {4}(?:(?:public|protected|static|final) )*[\w<>]+ )(?<name>\w+)(?=;| = )/gm, RENAME],
    hide: [/^(?<head> +)public (?<rest>(?:static )?[\w<>]+ (?<name>\w+)\()/gm, '$<head>private $<rest>'],
    'delete a module': [/^(?:\w+ )*(?:class|enum|interface) (?<name>\w+)/gm],
    'add a parameter': [at(JAVA_METHOD, String.raw`(?=\w)`), '$&Thread added, '],
    'change a parameter type': [at(JAVA_METHOD, String.raw`\w+(?= \w+[,)])`), '$<head>$<type> $<name>(Thread'],
    'change the result': [at(JAVA_METHOD, String.raw`(?<!void \w+\()`), '$<head>Thread $<name>('],
    'add to an interface': [/^(?:\w+ )*interface (?<name>\w+).*\{$/gm, '$& void added();'],
  },
  python: {
    'rename a function': [/^(?<head>def )(?<name>\w+)/gm, RENAME],
    'rename a method': [/^(?<head> {4}def )(?<name>(?!__)\w+)(?=\(self)/gm, RENAME],
    'rename a type': [/^(?<head>class )(?<name>\w+)/gm, RENAME],
    'rename a field': [/^(?<head> {8}self\.| {4}(?=\w+: [\w.[\]"]+$))(?<name>\w+)(?= = |: )/gm, RENAME],
    'delete a module': [/^class (?<name>\w+)/gm],
    'add a parameter': [
      at(PYTHON_FUNCTION, String.raw`(?<rest>[^=*\n]+)\) ->`),
      '$<head>def $<name>($<rest>, added: int) ->',
    ],
    // An annotation alone changes nothing when the code runs, so the first statement returns the new result.
    'change the result': [
      at(PYTHON_FUNCTION, String.raw`(?<rest>.*\)) -> (?!None)["A-Z].*:(?<indent>\n +)(?=\S)(?!.*:$|[@#])`),
      '$<head>def $<name>($<rest> -> frozenset:$<indent>return frozenset(); ',
    ],
    'make async': [at(PYTHON_FUNCTION, String.raw`(?=.*\) -> (?!None))`), '$<head>async def $<name>('],
  },
};
