import ts from 'typescript';

/** A line that opens a top-level declaration, where code is laid out as usual. */
const TOP_LEVEL_LINE =
  /^(?:export|import|(?:async )?function|(?:abstract )?class|interface|const|let|var|type|enum|declare)\b/gm;
/** Octal numbers and escapes, which a script may have and the compiler refuses. */
const SLOPPY_ONLY = new Set([1121, 1487, 1488, 1489]);
const MAX_RECOVERIES = 8;

export interface Tree {
  source: ts.SourceFile;
  errorOffsets: number[];
}

export const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

export function parseTree(text: string, kind: ts.ScriptKind): Tree {
  const readsDocs = kind === ts.ScriptKind.JSX && /@(?:type|param|returns?)\s*\{/.test(text);
  const jsDocParsingMode = readsDocs ? ts.JSDocParsingMode.ParseAll : ts.JSDocParsingMode.ParseNone;
  const source = ts.createSourceFile(
    'source',
    // The compiler does not know `import source x from` yet.
    text.includes('import source ') ? text.replace(/(?<=^import )source(?= \w+ from\b)/gm, blank) : text,
    { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode },
    readsDocs,
    kind,
  );
  const { parseDiagnostics } = source as ts.SourceFile & { parseDiagnostics: ts.DiagnosticWithLocation[] };
  return { source, errorOffsets: parseDiagnostics.flatMap(({ start, code }) => (SLOPPY_ONLY.has(code) ? [] : start)) };
}

/** An unclosed bracket or template swallows the declarations after it, so the text is cut where the next one starts. */
export function parseWithRecovery(text: string, kind: ts.ScriptKind, recoveries = MAX_RECOVERIES): Tree[] {
  const whole = parseTree(text, kind);
  if (whole.errorOffsets.length === 0 || recoveries === 0) return [whole];
  const firstError = whole.errorOffsets.reduce((a, b) => Math.min(a, b));
  const broken = whole.source.statements.find(({ end }) => end >= Math.min(firstError, text.trimEnd().length));
  if (!broken) return [whole];
  TOP_LEVEL_LINE.lastIndex =
    (ts.isDeclarationStatement(broken) && broken.name?.end) || broken.getStart(whole.source) + 1;
  const cut = TOP_LEVEL_LINE.exec(text)?.index;
  if (cut === undefined) return [whole];
  const before = parseTree(text.slice(0, cut).trimEnd(), kind);
  return [before, ...parseWithRecovery(blank(text.slice(0, cut)) + text.slice(cut), kind, recoveries - 1)];
}
