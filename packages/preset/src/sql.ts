// What the SQLite store and the SQL engine build on.
export { defineTable, type Given, parameter, type Schema, type SharedTables, sqlWriter, statement } from '@crg/sql';
