// Times crg beside a peer, in turns, on the same repositories.
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { cached } from './corpus.js';
import { DETECT, EDITS, cloneOf, editorOf } from './edits.js';
import { CRG, judged, measure, median, output } from './run.js';

const PEER = '@colbymchenry/codegraph@1.6.1';
const PEER_ENV = {
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
  CODEGRAPH_NO_DAEMON: '1',
};
/** Ratios to the peer. It has no figure of its own for `server`, which is set against its `edit`. */
const TARGETS = { cold: 0.25, edit: 0.25, query: 0.75, server: 0.05, memory: 0.6, index: 0.5 };
const SERVER_WARM_UP_EDITS = 2;

function toolsFor(name) {
  const { file, symbol } = EDITS[name];
  const home = cached(`peer-${PEER}`, (dir) =>
    output('npm', ['install', '--prefix', dir, '--ignore-scripts', PEER], dir),
  );
  const impact = ['impact', '-j', symbol];
  const peer = { bin: path.join(home, 'node_modules/.bin/codegraph'), env: PEER_ENV, folder: '.codegraph' };
  return [
    { folder: '.crg', cold: [['build'], DETECT], edit: [DETECT], query: [['impact', file, '--json']] },
    { ...peer, cold: [['init', '-y', '.'], impact], edit: [['sync', '-q'], impact], query: [impact] },
  ].map((tool) => {
    const repo = cloneOf(name);
    return { ...tool, repo, change: editorOf(repo, EDITS[name]), samples: { edit: [], query: [] } };
  });
}

/** Seconds from each edit to the answer of a server that is already running. */
async function serverSamples({ repo, change }, symbol, runs) {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: CRG, args: ['serve'], cwd: repo, env: process.env }));
  try {
    const samples = [];
    while (samples.length < SERVER_WARM_UP_EDITS + runs) {
      change();
      const start = performance.now();
      const { isError, content } = await client.callTool({ name: 'detect_changes_tool', arguments: { base: 'HEAD' } });
      samples.push((performance.now() - start) / 1000);
      if (isError || !content[0].text.includes(symbol))
        throw new Error(`The server did not mention ${symbol}: ${content[0].text}`);
    }
    return samples.slice(SERVER_WARM_UP_EDITS);
  } finally {
    await client.close();
  }
}

async function compareOn(name, runs) {
  const { symbol } = EDITS[name];
  const [ours, peer] = toolsFor(name);
  for (const tool of [ours, peer]) {
    tool.change();
    const { seconds, megabytes } = measure(tool, tool.cold, symbol);
    const index = parseInt(output('du', ['-sk', tool.folder], tool.repo), 10) / 1024;
    Object.assign(tool.samples, { cold: [seconds], memory: [megabytes], index: [index] });
  }
  for (let run = 0; run < runs; run++) {
    for (const tool of [ours, peer]) {
      tool.change();
      for (const key of ['edit', 'query']) tool.samples[key].push(measure(tool, tool[key], symbol).seconds);
    }
  }
  ours.samples.server = await serverSamples(ours, symbol, runs);
  peer.samples.server = peer.samples.edit;
  return Object.entries(TARGETS).flatMap(([key, most]) => {
    const [a, b] = [ours, peer].map(({ samples }) => median(samples[key]));
    const unit = key === 'memory' || key === 'index' ? 'MB' : 's';
    return judged(`${name} ${key}`, `crg ${a.toFixed(2)} ${unit}  peer ${b.toFixed(2)} ${unit}`, a / b, { most });
  });
}

export async function speed({ names, runs }) {
  const short = [];
  for (const name of Object.keys(EDITS))
    if (!names.length || names.includes(name)) short.push(...(await compareOn(name, runs)));
  return short;
}
