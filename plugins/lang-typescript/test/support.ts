import { resolveFiles, worldOf } from '@crg/testkit';
import plugin from '../src/index.js';

export const { languages } = plugin;
const asFiles = (source, path) => (typeof source === 'string' ? { [path]: source } : source);

/** Every edge of one kind as `source → target`. The path is left out for a single file. */
export async function edges(source, kind = 'CALLS', path = 'a.ts') {
  const graph = await resolveFiles(languages, asFiles(source, path));
  const short = (name) => (typeof source === 'string' ? name.replace(`${path}::`, '') : name);
  return [
    ...new Set(
      graph.edges.filter((edge) => edge.kind === kind).map((edge) => `${short(edge.source)} → ${short(edge.target)}`),
    ),
  ].sort();
}

export const factsOf = async (text, path = 'a.ts') => (await worldOf(languages, { [path]: text })).factsOf(path);
