import type { SqlAccess } from '@crg/core';
import {
  AliasNode,
  ColumnNode,
  type Compilable,
  type CompiledQuery,
  DummyDriver,
  type Expression,
  IdentifierNode,
  Kysely,
  type OperationNode,
  ReferenceNode,
  SelectQueryNode,
  sql,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';

/** Kysely without a connection. It only writes statements: a graph loads on demand, so they must run synchronously. */
export const sqlWriter = <Tables>(): Kysely<Tables> =>
  new Kysely({
    dialect: {
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => new DummyDriver(),
      createIntrospector: (db) => new SqliteIntrospector(db),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  });

/** Stands where Kysely keeps a value, and finds the real one among each run's arguments. */
class Placeholder<Args> {
  constructor(readonly read: (args: Args) => unknown) {}
}

export const parameter = <Args, Value>(read: (args: Args) => Value): Expression<Value> =>
  sql.val(new Placeholder(read) as Value);

/** A statement's arguments, as expressions to build it from. */
export type Given<Args> = { readonly [Name in keyof Args]: Expression<Args[Name]> };

const BY_NAME = new Proxy({}, { get: (_, name) => parameter((args: Record<PropertyKey, unknown>) => args[name]) });

function nameOf(selection: OperationNode): string {
  if (AliasNode.is(selection)) return nameOf(selection.alias);
  if (ReferenceNode.is(selection) || ColumnNode.is(selection)) return nameOf(selection.column);
  if (IdentifierNode.is(selection)) return selection.name;
  throw new Error('A statement must name each column that it selects.');
}

const columnsOf = ({ query }: CompiledQuery): string[] =>
  SelectQueryNode.is(query) ? (query.selections ?? []).map(({ selection }) => nameOf(selection)) : [];

/** Runs on a store, with named arguments, and gives rows with named fields. */
export type Statement<Args = void, Row = unknown> = (store: SqlAccess, args: Args) => Row[];

/** It is compiled on first use, since a question needs few of them, and never again. */
export function statement<Args = void, Row = unknown>(
  build: (given: Given<Args>) => Compilable<Row>,
): Statement<Args, Row> {
  let compiled: CompiledQuery | undefined;
  let columns: string[];
  return (store, args) => {
    compiled ??= build(BY_NAME as Given<Args>).compile();
    columns ??= columnsOf(compiled);
    const values = compiled.parameters.map((value) => (value instanceof Placeholder ? value.read(args) : value));
    return store.run(compiled.sql, values).map((cells) => {
      const row: Record<string, unknown> = {};
      for (let at = 0; at < columns.length; at++) row[columns[at]] = cells[at];
      return row as Row;
    });
  };
}
