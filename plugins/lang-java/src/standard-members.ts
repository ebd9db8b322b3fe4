const OBJECT = '\\$.*|equals|hashCode|toString|getClass|notify(All)?|wait|clone';
const BOX = '.*Value|compare.*|(is|to|parse)[A-Z].*|valueOf|.*Const(antDesc|able)|[A-Z_]+|m(in|ax)|sum|digit|getType';
const COLLECTION =
  '(add|remove|retain|contains|[gs]et)(All|If|First|Last)?|size|isEmpty|clear|(listI|spli|i)terator|(parallelS|s)tream|' +
  'toArray|forEach|sort|subList|replaceAll|reversed|(lastI|i)ndexOf|of.*|copyOf';
const MAP =
  'get(OrDefault)?|put.*|remove|replace(All)?|compute.*|merge|contains(Key|Value)|keySet|values|entrySet|size|isEmpty|' +
  'clear|forEach|of.*|[eE]ntry|copyOf';
const OPTIONAL = 'get|is(Present|Empty)|ifPresent.*|filter|map|flatMap|or(Else.*)?|stream|of(Nullable)?|empty';
const TEXT =
  'length|is(Empty|Blank)|char(At|s)|codePoint.*|offsetByCodePoints|get(Chars|Bytes)|.*[eE]quals.*|compare.*|.*[mM]atches|' +
  '(starts|ends)With|(lastI|i)ndexOf|sub(string|Sequence)|concat|replace.*|contains|split.*|join|to.*(Case|Array)|trim|' +
  'strip.*|lines|indent|trans(form|lateEscapes)|format(ted)?|.*[vV]alueOf|intern|repeat|.*Const(antDesc|able)|[A-Z_]+';

const all = (names: string, members: string): [string, string][] =>
  names.split(' ').map((name) => [name, `${OBJECT}|${members}`]);

/** The members of an instance, for the types that results most often have. */
export const STANDARD_MEMBERS = Object.fromEntries([
  ...all('$Array', 'length'),
  ...all('Boolean Double Float Long Integer Short Byte Character', BOX),
  ...all('Iterable Collection List Set', COLLECTION),
  ...all('Enum', 'name|ordinal|compareTo|values|valueOf|getDeclaringClass|describeConstable|finalize'),
  ...all('Map', MAP),
  ...all('Optional', OPTIONAL),
  ...all('String', TEXT),
]);
