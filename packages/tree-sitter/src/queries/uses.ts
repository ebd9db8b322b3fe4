import { Flag, type Argument, type ExprId } from '@crg/core';
import type { Match } from './captures.js';
import type { Frame, MatchReader, Reading } from './reader.js';

/** What a match names, by `@name` and `@receiver`. */
function named(reader: MatchReader, { captures }: Match, frame: Frame): ExprId {
  const [name, receiver] = [captures.get('name'), captures.get('receiver')];
  if (!name) return 0;
  return receiver
    ? reader.facts.member(reader.valueOf(receiver, frame), name.text)
    : reader.path(name.text, frame.scope);
}

const namesLocal = (reader: MatchReader, { captures }: Match, frame: Frame): boolean =>
  !captures.has('receiver') && reader.isLocal(captures.get('name')?.text ?? '', frame);

function argumentsOf(reader: MatchReader, { inner, captures }: Match, frame: Frame): Argument[] {
  const given = inner.filter(({ role }) => role === 'argument');
  const values = given.map(({ node }) => reader.valueOf(node, frame));
  return captures.has('piped') ? [0, ...values] : values;
}

export const call: Reading = (reader, match, frame) => {
  const { facts } = reader;
  const written = match.captures.get('callee');
  const naming = written ? reader.take(written) : match;
  const type = facts.instance(reader.typeNamed(match.captures.get('type'), frame.scope));
  const callee = type || (naming ? named(reader, naming, frame) : reader.valueOf(written, frame));
  if (naming && naming !== match) reader.readAll(naming.inner, frame);
  const isCounted = reader.dialect.hasOverloads && !match.captures.has('rest');
  const args: Argument[] = isCounted ? argumentsOf(reader, match, frame) : [['*', 0]];
  const value = callee && facts.expression([type ? 'new' : 'call', callee, args]);
  if (!naming || !namesLocal(reader, naming, frame))
    facts.site('call', value, frame.symbol, (naming?.captures.get('name') ?? match.node).start);
  reader.readAll(match.inner, frame);
  return value;
};

export const reference: Reading = (reader, match, frame) => {
  const { facts } = reader;
  const type = match.captures.get('type');
  const used = type ? facts.instance(reader.typeNamed(type, frame.scope)) : named(reader, match, frame);
  if (!namesLocal(reader, match, frame))
    facts.site('use', used, frame.symbol, (match.captures.get('name') ?? match.node).start);
  reader.readAll(match.inner, frame);
  return used;
};

export const value: Reading = (reader, match, frame) => {
  const { facts } = reader;
  const module = match.captures.get('module');
  const imported = module && facts.expression(['module', module.text]);
  if (module) facts.site('import', imported!, frame.symbol, module.start);
  const result =
    imported ||
    reader.typeOf(match.captures.get('type'), frame.scope) ||
    reader.valueOf(match.captures.get('is'), frame) ||
    named(reader, match, frame);
  reader.readAll(match.inner, frame);
  return result;
};

/**
 * The path that an import spells. Where packages are known from the root, a wildcard starts there, and so does an
 * import that binds its own first name: a look-up in its scope would pass through the import itself.
 */
function importedPath(reader: MatchReader, path: string, bound: string | undefined, { scope }: Frame): ExprId {
  const { facts } = reader;
  const [first, ...rest] = reader.wordsOf(path);
  if (first === undefined) return 0;
  const roots: ExprId[] = [];
  if (bound === undefined || bound === first) {
    for (let id = scope, isDone = false; !isDone; isDone = id === 0, id = facts.declarations[id].parent) {
      const name = facts.declarations[id].package;
      if (name !== undefined) roots.push(facts.member(facts.expression(['package', name]), first));
    }
  }
  const mayBeInScope = bound === undefined ? /^\P{Ll}/u.test(first) || facts.lastDeclared(first) > 0 : bound !== first;
  if (mayBeInScope) roots.push(reader.path(first, scope));
  return rest.reduce((object, name) => facts.member(object, name), facts.first(roots));
}

/** A name that only other files see. */
export const exported: Reading = (reader, { node, captures, inner }, frame) => {
  const { facts } = reader;
  const [name, value] = [captures.get('name'), reader.path((captures.get('is') ?? node).text, frame.scope)];
  if (name) facts.declare({ kind: 'import', name: name.text, parent: 0, value, flags: Flag.ExportOnly });
  else facts.declarations[0].value = value;
  if (name) facts.ignore(node.start, node.end);
  else
    reader.readAll(
      inner.filter(({ role }) => role !== 'reference'),
      frame,
    );
};

export const imports: Reading = (reader, { node, captures, inner }, frame) => {
  const { facts } = reader;
  const [scope, symbol] = [captures.has('global') ? 0 : frame.scope, frame.symbol];
  const [module, path, member] = [captures.get('module'), captures.get('is'), captures.get('member')];
  const name = captures.get('name') ?? member;
  const source = module
    ? facts.expression(['module', module.text])
    : path && importedPath(reader, path.text, name?.text, frame);
  const imported = source && member ? facts.member(source, member.text) : source;
  const isExported =
    captures.has('exported') || (facts.declarations[scope].kind === 'namespace' && !reader.isTop(scope));
  // An import may be implied by what a file is, and then covers all its code.
  const isWritten = !captures.has('implied');
  if (isWritten) facts.ignore(node.start, node.end);
  if (imported && isWritten) facts.site('import', imported, symbol, (module ?? path)!.start);
  if (imported && name) {
    facts.declare({ kind: 'import', name: name.text, parent: scope, value: imported });
    if (isExported)
      facts.declare({ kind: 'import', name: name.text, parent: scope, value: imported, flags: Flag.ExportOnly });
  } else if (imported) {
    (facts.declarations[scope].wildcards ??= []).push(imported);
    if (isExported) (facts.declarations[scope].reexports ??= []).push(imported);
  }
  // One statement may hold several imports. The names in it are no uses.
  const others = (matches: readonly Match[]): Match[] =>
    matches.flatMap((one) => (one.role === 'import' ? [one] : others(one.inner)));
  reader.readAll(isWritten ? others(inner) : inner, frame);
};
