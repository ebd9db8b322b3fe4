import type { Parser, QuerySource } from '@crg/core';
import { FactsBuilder } from '@crg/resolver';
import type { Role } from './captures.js';
import { base, definition, extension, namespace, object, scope, variable } from './definitions.js';
import { loadMatcher } from './matches.js';
import { dialectOf, MatchReader, type Reading } from './reader.js';
import { call, exported, imports, reference, value } from './uses.js';

/** Records something of a match itself, and goes on to those inside it. */
const noting =
  (note: Reading): Reading =>
  (reader, match, frame) => {
    note(reader, match, frame);
    reader.readAll(match.inner, frame);
  };

const READINGS: Partial<Record<Role, Reading>> = {
  'definition.function': definition('function', 'Function'),
  'definition.test': definition('function', 'Test'),
  'definition.class': definition('class', 'Class'),
  'definition.type': definition('interface', 'Type'),
  'definition.object': object,
  'definition.module': namespace,
  'definition.variable': variable,
  package: namespace,
  parameter: variable,
  local: variable,
  import: imports,
  extension,
  scope,
  base,
  call,
  reference,
  value,
  exports: exported,
  dispatch: noting(({ facts }, { node, captures }, { symbol }) =>
    facts.site('reflect', facts.member(0, captures.get('name')?.text ?? ''), symbol, node.start),
  ),
  opaque: () => {},
  comment: ({ facts }, { node }) => facts.ignore(node.start, node.end),
  string: noting(({ facts }, { node }) => facts.verbatim(node.start, node.end)),
  boundary: noting(({ facts }, { node }) => facts.mark(node.end)),
};

/** A parser that is a grammar and query files. */
export async function createQueryParser(source: QuerySource): Promise<Parser> {
  const { match, captureNames } = await loadMatcher(source);
  const dialect = dialectOf(source, captureNames.includes('argument'));
  const hasPackages = captureNames.some((name) => name === 'package' || name === 'definition.module');
  return {
    parse(path, text) {
      const { matches, errors } = match(text);
      const facts = new FactsBuilder(path, text);
      const [file] = facts.declarations;
      const name = source.packageOf?.(path) ?? (hasPackages ? '' : undefined);
      if (name !== undefined) file.package = name;
      new MatchReader(facts, dialect, READINGS).readFile(matches);
      if (hasPackages) (file.wildcards ??= []).push(facts.expression(['package', '']));
      for (const offset of errors) facts.syntaxError(offset);
      return facts.finish();
    },
  };
}
