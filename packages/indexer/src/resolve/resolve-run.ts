import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Project } from '@crg/core';
import type { FileRecord } from '../file-record.js';
import { GraphWriter } from '../graph/graph-writer.js';
import { testOverrideOf } from '../graph/node-rows.js';
import type { Edits, IndexedWorld } from '../indexed-world.js';
import { putWires } from '../links/stored-wires.js';
import { FileResolver, parsedForFrameworks, type Resolution } from './resolution.js';
import type { RefreshOptions } from '../snapshot.js';
import type { Workspace } from '../workspace.js';

/** How long resolving keeps the event loop from cancellations and progress reports. */
const TURN_MS = 50;

/** What resolving a file adds to its record, and what it looked at. */
export interface Outcome {
  fields: Partial<FileRecord>;
  lookups: Int32Array;
}

/** Resolves files of one world, and writes their nodes and edges. */
export class ResolveRun {
  private readonly resolver: FileResolver;
  private readonly writer: GraphWriter;
  private turnEnds = Date.now() + TURN_MS;

  constructor(
    private readonly workspace: Workspace,
    private readonly before: IndexedWorld,
    private readonly world: IndexedWorld,
    edits: Edits,
    private readonly options: RefreshOptions,
  ) {
    this.resolver = new FileResolver(workspace.contents, world, workspace.options.store);
    this.writer = new GraphWriter(workspace.store, before, world, edits, testOverrideOf(options.rules));
  }

  get project(): Project {
    return this.resolver.project;
  }

  /** `found` is what another thread has made of the file. */
  async resolve(record: FileRecord, found?: Resolution): Promise<Outcome> {
    const { id, path } = record;
    const { resolved, failure } = found ?? this.resolver.resolve(path, await parsedForFrameworks(this.world, path));
    const wires = putWires(this.workspace.store, id, resolved.wires, this.before.files.get(path)?.wires);
    const outcome = {
      fields: { ...this.writer.write(record, resolved), unresolved: failure, wires },
      lookups: resolved.lookups,
    };
    if (Date.now() >= this.turnEnds) {
      await nextTurn();
      this.turnEnds = Date.now() + TURN_MS;
    }
    this.options.signal?.throwIfAborted();
    return outcome;
  }
}
