import type { SyntaxNode } from '@crg/tree-sitter';
import type { RustExtractor } from './extractor.js';

const PATH = String.raw`[A-Za-z_]\w*(?:::\w+)*`;
const TEXT = String.raw`"(?:\\.|[^"\\])*"`;
/** A key's value, quoted or not, and a call. Other texts match only so that they are passed over. */
const MENTION = new RegExp(
  String.raw`(\w+)\s*=\s*(?:"(${PATH})"|(${PATH})(?![\w:!"#]))|(?<![\w.:])(${PATH})\(|${TEXT}`,
  'gs',
);

/** The compiler's own attributes name no code. */
const BUILT_IN = /^(cfg|doc|derive|allow|warn|deny|expect|deprecated|path|link|repr|must_use|should_panic)\b/;
/** The attributes that write paths as texts, and the keys under which they do. */
const QUOTES_PATHS = /\b(serde|schemars|validate)\(/;
const PATH_KEY = /^(default|((de)?serialize|schema)_with|skip_serializing_if|getter|function|(try_)?from|into)$/;
/** In one that starts with a format, the rest are expressions. Elsewhere, what looks like a call is a group of keys. */
const FORMATS = /^\w+\(\s*"/;

function pathsIn(
  attribute: string,
  [, key, quoted, value, called]: RegExpMatchArray,
  derived: readonly string[],
): string[] {
  if (value) return /^(true|false)$/.test(value) ? [] : [value];
  if (called) return FORMATS.test(attribute) && !attribute.startsWith(`${called}(`) ? [called] : [];
  if (!quoted || !QUOTES_PATHS.test(attribute)) return [];
  if (key !== 'with') return PATH_KEY.test(key) ? [quoted] : [];
  return derived.filter((name) => /^(Des|S)erialize$/.test(name)).map((name) => `${quoted}::${name.toLowerCase()}`);
}

/** Uses the items that attributes hand to the code which their macros write. */
export function visitAttributes(x: RustExtractor, items: readonly SyntaxNode[], derived: readonly string[] = []): void {
  for (const { first: attribute } of items) {
    if (!attribute || BUILT_IN.test(attribute.text)) continue;
    for (const mention of attribute.text.matchAll(MENTION))
      for (const path of pathsIn(attribute.text, mention, derived))
        x.facts.site('use', x.resolve(path.split('::')), x.symbol, attribute.start + mention.index);
  }
}

/** Those of a type's fields and variants. */
export const attributesInside = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.children.flatMap((child) =>
    child.type === 'attribute_item'
      ? [child]
      : child.type === 'enum_variant'
        ? attributesInside(child.get('body'))
        : [],
  ) ?? [];
