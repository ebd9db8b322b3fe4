import type { SyntaxNode } from '@crg/tree-sitter';
import { expression, expressionList, opensExpression, valueList } from './expressions.js';
import { annotation } from './parameters.js';
import { as, type Reader } from './reader.js';
import { toPattern } from './targets.js';

const AUGMENTING = new Set('+= -= *= /= @= //= %= **= >>= <<= &= ^= |='.split(' '));

const name = (r: Reader): SyntaxNode => r.name();

function dottedName(r: Reader): SyntaxNode {
  const parts = [r.name()];
  while (r.eat('.')) parts.push(r.name());
  return r.node('dotted_name', parts[0].start, parts);
}

function imported(r: Reader): SyntaxNode {
  const path = as('name', dottedName(r));
  return r.eat('as') ? as('name', r.node('aliased_import', path.start, [path, as('alias', r.name())])) : path;
}

function moduleName(r: Reader): SyntaxNode {
  if (r.token !== '.' && r.token !== '...') return dottedName(r);
  const { start } = r;
  while (r.token === '.' || r.token === '...') r.advance();
  const prefix = r.node('import_prefix', start, []);
  return r.node('relative_import', start, r.token === 'name' ? [prefix, dottedName(r)] : [prefix]);
}

function importFrom(r: Reader, start: number): SyntaxNode {
  const module = as('module_name', moduleName(r));
  r.expect('import');
  const names =
    r.token === '*'
      ? [r.leaf('wildcard_import')]
      : r.eat('(')
        ? r.until(')', imported, imported(r))
        : r.separated(imported);
  if (module.text === '__future__') return r.node('future_import_statement', start, names);
  return r.node('import_from_statement', start, [module, ...names]);
}

function raise(r: Reader): SyntaxNode[] {
  if (!opensExpression(r)) return [];
  const error = expression(r);
  return r.eat('from') ? [error, as('cause', expression(r))] : [error];
}

/** A value, or its assignment if one follows. */
function assignment(r: Reader, mayAnnotate = false): SyntaxNode {
  const value = valueList(r);
  const isAugmented = AUGMENTING.has(r.token);
  if (!isAugmented && r.token !== '=' && !(mayAnnotate && r.token === ':')) return value;
  const parts = [as('left', toPattern(r, value))];
  if (isAugmented) {
    r.advance();
    parts.push(as('right', valueList(r)));
  } else {
    if (r.eat(':')) parts.push(annotation(r));
    if (r.eat('=')) parts.push(as('right', assignment(r)));
  }
  return r.node(isAugmented ? 'augmented_assignment' : 'assignment', value.start, parts);
}

/** What follows each keyword. */
const KEYWORD_STATEMENTS = new Map(
  Object.entries<[type: string, children: (r: Reader) => SyntaxNode[]]>({
    import: ['import_statement', (r) => r.separated(imported)],
    return: ['return_statement', (r) => (opensExpression(r) ? [expressionList(r)] : [])],
    raise: ['raise_statement', raise],
    assert: ['assert_statement', (r) => r.separated(expression)],
    del: ['delete_statement', (r) => [expressionList(r)]],
    global: ['global_statement', (r) => r.separated(name)],
    nonlocal: ['nonlocal_statement', (r) => r.separated(name)],
    pass: ['pass_statement', () => []],
    break: ['break_statement', () => []],
    continue: ['continue_statement', () => []],
  }),
);

function simpleStatement(r: Reader): SyntaxNode {
  const { start } = r;
  if (r.eat('from')) return importFrom(r, start);
  const known = KEYWORD_STATEMENTS.get(r.token);
  if (known) {
    r.advance();
    return r.node(known[0], start, known[1](r));
  }
  const value = assignment(r, true);
  return r.node('expression_statement', start, value.type === 'expression_list' ? value.children : [value]);
}

/** Adds the statements of one line, and reads its end. */
export function simpleStatements(r: Reader, statements: SyntaxNode[]): void {
  do statements.push(simpleStatement(r));
  while (r.eat(';') && r.token !== 'newline');
  r.expect('newline');
}
