import { type CreateTableBuilder, sql } from 'kysely';

type TypeOf<Value> = Value extends string ? 'text' : Value extends Uint8Array ? 'blob' : 'integer' | 'real';

/** A table's definition. It does not compile unless it has each column of `Row`, with a type that fits. */
export interface Table<Row> {
  columns: { [Column in keyof Row]-?: TypeOf<NonNullable<Row[Column]>> };
  /** A table with a key has no nulls. One whose key has several columns is stored in that key's order. */
  key?: (keyof Row & string)[];
  unique?: keyof Row;
}

export type Schema<Tables> = { [Name in keyof Tables]: Table<Tables[Name]> };

export function defineTable(
  builder: CreateTableBuilder<string, string>,
  { columns, key, unique }: Table<Record<string, string | number | Uint8Array>>,
): CreateTableBuilder<string, string> {
  const table = Object.entries(columns).reduce(
    (partial, [name, type]) =>
      partial.addColumn(name, type, (column) =>
        name === unique ? column.notNull().unique() : key ? column.notNull() : column,
      ),
    builder,
  );
  if (!key) return table;
  const keyed = table.addPrimaryKeyConstraint('key', key);
  return key.length > 1 ? keyed.modifyEnd(sql`without rowid`) : keyed;
}
