import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Graph, Language } from '@crg/core';
import { openIndex, type Index, type IndexOptions, type RefreshOptions } from '@crg/indexer';
import python from '@crg/lang-python';
import { sqliteStore } from '@crg/store-sqlite';

export const RULES = { ignore: '', testGlobs: [], productionGlobs: [] };
export const WORKER_URL = new URL('../../../dist/parse-worker.js', import.meta.url);
export const PYTHON = python.languages![0];
export const lamp = (watts: number) => `def glow():\n    return ${watts}\n`;
export const HOME = {
  'home/lamp.py': lamp(1),
  'home/room.py': 'from home.lamp import glow\n\n\ndef evening():\n    return glow()\n',
};
export const EVENING_CALLS_GLOW = 'CALLS home/room.py::evening home/lamp.py::glow home/room.py:5';

const GIT_ENV = {
  GIT_CONFIG_GLOBAL: os.devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'crg-indexer-')));
const opened: Index[] = [];
afterEach(() => Promise.all(opened.splice(0).map((index) => index.close())));
afterAll(() => fs.rmSync(top, { recursive: true, force: true }));

export const scratch = () => fs.mkdtempSync(path.join(top, 'd-'));

export const entriesOf = (languages: readonly Language[]) => languages.map((language) => ({ language, version: '1' }));

/** Every node and edge, spelled out in an order that does not depend on the index. */
export function describeGraph(graph: Graph) {
  const nodes = graph.files().flatMap((file) => graph.nodesIn(file));
  const edgesAt = (end: 'edgesFrom' | 'edgesInto') =>
    nodes
      .flatMap((node) => graph[end](node))
      .map(
        (edge) =>
          `${edge.kind} ${edge.source.qualified_name} ${edge.target.qualified_name} ${edge.file_path}:${edge.line}` +
          (edge.exact ? ' exact' : ''),
      )
      .sort();
  return {
    nodes: nodes.map((node) =>
      JSON.stringify({
        ...node,
        id: 0,
        parent: graph.parentOf(node)?.qualified_name,
        dispatch: graph
          .dispatchTargets(node)
          .map((target) => target.qualified_name)
          .sort(),
      }),
    ),
    edges: edgesAt('edgesFrom'),
    incoming: edgesAt('edgesInto'),
    links: graph.fileLinks(),
    openRequests: graph
      .openRequests?.()
      .flatMap(({ senders, routes }) =>
        senders.flatMap((sender) => routes.map((route) => `${sender.qualified_name} ${route.qualified_name}`)),
      )
      .sort(),
    filesWithTests: graph.filesWithTests(),
    hasValidIds: new Set(nodes.map(({ id }) => id).filter((id) => id < graph.idLimit)).size === nodes.length,
    hasOwnEnds: nodes
      .flatMap((node) => [...graph.edgesFrom(node), ...graph.edgesInto(node)])
      .every(({ source, target }) => [source, target].every((end) => graph.node(end.qualified_name) === end)),
  };
}

/** A throw-away folder with an index. */
export class Repo {
  index: Index;

  constructor(
    readonly root = scratch(),
    private readonly options: Partial<IndexOptions> = {},
  ) {
    this.index = this.open();
  }

  static of(files: Record<string, string | Buffer> = HOME, options: Partial<IndexOptions> = {}) {
    const repo = new Repo(scratch(), options);
    repo.git('init', '-q', '-b', 'main');
    repo.write(files).commit();
    return repo;
  }

  open(options: Partial<IndexOptions> = {}) {
    const defaults = { root: this.root, dataDir: this.at('.crg'), store: sqliteStore, languages: entriesOf([PYTHON]) };
    const index = openIndex({ ...defaults, ...this.options, ...options });
    opened.push(index);
    return index;
  }

  at(file: string) {
    return path.join(this.root, file);
  }

  git(...args: string[]) {
    return execFileSync('git', args, {
      cwd: this.root,
      env: { ...process.env, ...GIT_ENV },
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }

  /** null deletes. */
  write(files: Record<string, string | Buffer | null>) {
    for (const [file, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.at(file)), { recursive: true });
      if (text === null) fs.rmSync(this.at(file), { force: true });
      else fs.writeFileSync(this.at(file), text);
    }
    return this;
  }

  commit() {
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', 'Change');
    return this.git('rev-parse', 'HEAD');
  }

  look(options: Partial<RefreshOptions> = {}, index = this.index) {
    return index.read({ rules: RULES, ...options }, async ({ graph, skipped }, work) => ({
      graph: describeGraph(graph),
      files: graph.files(),
      skipped,
      work,
    }));
  }

  /** `status path` for each file that differs from the base. */
  changes(base = this.git('rev-parse', 'HEAD'), options: Partial<RefreshOptions> = {}) {
    return this.index.read({ rules: RULES, ...options }, async (snapshot) =>
      (await this.index.compare(snapshot, base)).changes.map((change) => `${change.status} ${change.path}`),
    );
  }
}
