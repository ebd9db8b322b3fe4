import { setTimeout as sleep } from 'node:timers/promises';
import type { SqlAccess } from '@crg/core';
import type Database from 'better-sqlite3';
import { openDatabase } from './binding.js';
import { createSchema } from './schema.js';

/** How long a statement waits for a checkpoint or a recovery. Waiting for a writer is the caller's choice. */
const BUSY_TIMEOUT_MS = 30_000;

const isBusy = (error: unknown): boolean => /^SQLITE_BUSY/.test(String((error as { code?: unknown }).code));

/** One database, with its statements prepared once. */
export class Connection implements SqlAccess {
  private readonly statements = new Map<string, Database.Statement<unknown[], unknown[]>>();

  private constructor(readonly database: Database.Database) {}

  static async open(file: string): Promise<Connection> {
    const connection = new Connection(openDatabase(file, { timeout: BUSY_TIMEOUT_MS }));
    try {
      while (!connection.trySetUp()) await sleep(10);
      return connection;
    } catch (error) {
      connection.database.close();
      throw error;
    }
  }

  /** A database beside the store's, without its schema. Whoever holds it may be filling it, so others wait long. */
  static openPlain(file: string): Connection {
    return new Connection(openDatabase(file, { timeout: 10 * BUSY_TIMEOUT_MS }));
  }

  private prepared(text: string): Database.Statement<unknown[], unknown[]> {
    let statement = this.statements.get(text);
    if (!statement) {
      statement = this.database.prepare(text);
      this.statements.set(text, statement.reader ? statement.raw() : statement);
    }
    return statement;
  }

  run(text: string, parameters: readonly unknown[] = []): unknown[][] {
    const statement = this.prepared(text);
    if (statement.reader) return statement.all(parameters);
    statement.run(parameters);
    return [];
  }

  tryBeginWrite(): boolean {
    this.database.exec('PRAGMA busy_timeout = 0');
    try {
      this.run('BEGIN IMMEDIATE');
      return true;
    } catch (error) {
      if (isBusy(error)) return false;
      throw error;
    } finally {
      this.database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  private trySetUp(): boolean {
    try {
      // Two connections that both switch to WAL can fail as busy at once, whatever the timeout.
      this.database.exec(
        'PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY',
      );
    } catch (error) {
      if (isBusy(error)) return false;
      throw error;
    }
    this.database.exec('PRAGMA journal_size_limit = 4194304');
    const hasSchema = (): boolean => this.database.pragma('user_version', { simple: true }) === 1;
    if (hasSchema()) return true;
    if (!this.tryBeginWrite()) return false;
    if (!hasSchema()) {
      createSchema(this);
      this.database.pragma('user_version = 1');
    }
    this.run('COMMIT');
    return true;
  }
}
