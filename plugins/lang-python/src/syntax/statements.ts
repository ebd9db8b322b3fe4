import { SyntaxNode, type SyntaxTree } from '@crg/tree-sitter';
import { callArguments } from './brackets.js';
import { expression, expressionList, namedExpression } from './expressions.js';
import { annotation, heading, parameters } from './parameters.js';
import { as, Reader } from './reader.js';
import { NOT_PLAIN } from './scanner.js';
import { simpleStatements } from './simple-statements.js';
import { aliased, loopTarget } from './targets.js';

/** The statements that start at this column, up to the first that starts before it. */
function statementsAt(r: Reader, indent: number): SyntaxNode[] {
  const statements: SyntaxNode[] = [];
  while (r.indent === indent) {
    const compound = compoundStatement(r);
    if (compound) statements.push(compound);
    else simpleStatements(r, statements);
  }
  if (r.indent > indent) throw NOT_PLAIN;
  return statements;
}

/** A colon, and the block after it. */
function block(r: Reader, field: string | null): SyntaxNode {
  const { indent } = r;
  r.expect(':');
  let statements: SyntaxNode[] = [];
  if (!r.eat('newline')) simpleStatements(r, statements);
  else if (r.indent > indent) statements = statementsAt(r, r.indent);
  else throw NOT_PLAIN;
  return new SyntaxNode('block', field, statements[0].start, r.lastEnd, r.text, statements);
}

const CLAUSES: Record<string, (r: Reader) => SyntaxNode[]> = {
  elif: (r) => [as('condition', namedExpression(r)), block(r, 'consequence')],
  else: (r) => [block(r, 'body')],
  except: (r) =>
    r.eat('*') || r.token !== ':' ? [as('value', aliased(r, expression(r))), block(r, null)] : [block(r, null)],
  finally: (r) => [block(r, null)],
};

/** The clauses with this keyword that go on with a statement at this column. */
function clauses(r: Reader, indent: number, keyword: string, field: string | null): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  while (
    r.indent === indent &&
    r.token === keyword &&
    (found.length === 0 || keyword === 'elif' || keyword === 'except')
  ) {
    const { start } = r;
    r.advance();
    const children = CLAUSES[keyword](r);
    found.push(new SyntaxNode(`${keyword}_clause`, field, start, r.lastEnd, r.text, children));
  }
  return found;
}

function tryParts(r: Reader, indent: number): SyntaxNode[] {
  const parts = [
    block(r, 'body'),
    ...['except', 'else', 'finally'].flatMap((keyword) => clauses(r, indent, keyword, null)),
  ];
  if (parts.length === 1) throw NOT_PLAIN;
  return parts;
}

function withClause(r: Reader): SyntaxNode {
  const start = (r.withBracket = r.start);
  const written = r.separated(() => aliased(r, expression(r)));
  const values = written.length === 1 && written[0].type === 'tuple' ? written[0].children : written;
  return r.node(
    'with_clause',
    start,
    values.map((value) => new SyntaxNode('with_item', null, value.start, value.end, r.text, [as('value', value)])),
  );
}

function functionParts(r: Reader): SyntaxNode[] {
  const parts = [...heading(r), as('parameters', parameters(r))];
  if (r.eat('->')) parts.push(annotation(r, 'return_type'));
  parts.push(block(r, 'body'));
  return parts;
}

function classParts(r: Reader): SyntaxNode[] {
  const parts = heading(r);
  if (r.token === '(') parts.push(as('superclasses', callArguments(r)));
  if (parts.at(-1)!.type === 'generator_expression') throw NOT_PLAIN;
  return [...parts, block(r, 'body')];
}

function decorated(r: Reader): SyntaxNode {
  const { start, indent } = r;
  const parts: SyntaxNode[] = [];
  while (r.token === '@') {
    parts.push(r.prefixed('decorator', namedExpression));
    r.expect('newline');
    if (r.indent !== indent) throw NOT_PLAIN;
  }
  const definition = compoundStatement(r);
  if (!definition?.type.endsWith('_definition')) throw NOT_PLAIN;
  return r.node('decorated_definition', start, [...parts, as('definition', definition)]);
}

const otherwise = (r: Reader, indent: number): SyntaxNode[] => clauses(r, indent, 'else', 'alternative');

/** What follows each keyword. */
const COMPOUND = new Map(
  Object.entries<[type: string, children: (r: Reader, indent: number) => SyntaxNode[]]>({
    def: ['function_definition', functionParts],
    class: ['class_definition', classParts],
    if: [
      'if_statement',
      (r, indent) => [...CLAUSES.elif(r), ...clauses(r, indent, 'elif', 'alternative'), ...otherwise(r, indent)],
    ],
    for: [
      'for_statement',
      (r, indent) => [loopTarget(r), as('right', expressionList(r)), block(r, 'body'), ...otherwise(r, indent)],
    ],
    while: [
      'while_statement',
      (r, indent) => [as('condition', namedExpression(r)), block(r, 'body'), ...otherwise(r, indent)],
    ],
    try: ['try_statement', tryParts],
    with: ['with_statement', (r) => [withClause(r), block(r, 'body')]],
  }),
);

function compoundStatement(r: Reader): SyntaxNode | undefined {
  if (r.token === '@') return decorated(r);
  const { start, indent } = r;
  if (r.eat('async') && !['def', 'for', 'with'].includes(r.token)) throw NOT_PLAIN;
  const known = COMPOUND.get(r.token);
  if (!known) return undefined;
  r.advance();
  return r.node(known[0], start, known[1](r, indent));
}

/**
 * The tree that tree-sitter's grammar would give, several times sooner. It is undefined for a file with a syntax error,
 * a `match`, a `type` statement or Python 2, all of which are left to that grammar.
 */
export function readPlain(text: string): SyntaxTree | undefined {
  const r = new Reader(text);
  try {
    r.advance();
    const root = new SyntaxNode('module', null, 0, text.length, text, statementsAt(r, 0));
    return { root, comments: r.comments, strings: r.strings, errors: [] };
  } catch (error) {
    if (error === NOT_PLAIN || error instanceof RangeError) return undefined;
    throw error;
  }
}
