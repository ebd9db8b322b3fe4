import {
  COMMUNITIES,
  compareText,
  PLUGIN_API_VERSION,
  type Analysis,
  type Communities,
  type Community,
  type Graph,
  type GraphNode,
  type Plugin,
} from '@crg/core';

const defaults = { resolution: 1, seed: 42 };

/** The groups of linked files. */
async function clusters(links: ReturnType<Graph['fileLinks']>, settings: typeof defaults): Promise<string[][]> {
  if (links.length === 0) return [];
  const { cluster } = await import('./louvain.js');
  return cluster(links, settings);
}

const isProductionCode = ({ is_test, traits }: GraphNode): boolean => !is_test && !traits.includes('data');

const communities: Analysis<Communities, typeof defaults> = {
  id: COMMUNITIES,
  defaults,
  async run({ graph, settings, cached }) {
    const links = graph.fileLinks();
    const linked = (await cached(links, () => clusters(links, settings))).sort(
      (a, b) => b.length - a.length || compareText(a[0], b[0]),
    );
    const byFile = new Map<string, Community>();
    const all: Community[] = [];
    const add = (files: string[]): void => {
      const community = { id: all.length + 1, files };
      all.push(community);
      for (const file of files) byFile.set(file, community);
    };
    linked.forEach(add);
    // Each production file without links is a community of its own. Finding those reads every file, so it waits for a
    // need.
    let isComplete = false;
    const complete = (): Community[] => {
      if (!isComplete)
        for (const file of graph.files()) if (!byFile.has(file) && isProductionCode(graph.node(file)!)) add([file]);
      isComplete = true;
      return all;
    };
    return {
      get all() {
        return complete();
      },
      of(node) {
        if (node.is_test) return undefined;
        if (!byFile.has(node.file_path)) complete();
        return byFile.get(node.file_path);
      },
    };
  },
};

const plugin: Plugin = { name: '@crg/analysis-communities', apiVersion: PLUGIN_API_VERSION, analyses: [communities] };
export default plugin;
