import type cytoscape from 'cytoscape';
import type { PageCommunity, PageData } from '../page-data.js';
import { canvas, legendOf, markChosen, onScreen } from './canvas.js';
import { chooser } from './chooser.js';
import { type Child, colour, element, section } from './dom.js';
import { shortLabel } from './labels.js';

const NEIGHBOURS = 8;
const GOLDEN_RATIO = 1.618;
const GROUPS = { changed: 'Changed', impacted: 'Reached by the change', untouched: 'Not reached' };

const roleOf = ({ files, impacted }: PageCommunity): keyof typeof GROUPS =>
  files.length > 0 ? 'changed' : impacted > 0 ? 'impacted' : 'untouched';

function details(community: PageCommunity, { communities, links }: PageData): Child[] {
  const landmarks = (role: string): Child[][] =>
    community.landmarks
      .filter((landmark) => landmark.role === role)
      .map(({ label, figure, place }) => [element('b', {}, label), ` ${figure} `, element('span.place', {}, place)]);
  const neighbours = (end: 'source' | 'target', other: 'source' | 'target'): Child[][] =>
    links
      .filter((link) => link[end] === community.id)
      .slice(0, NEIGHBOURS)
      .map((link) => [`${communities.find(({ id }) => id === link[other])!.name} (${link.edges})`]);
  const files = community.files.map(({ path, status }) => [`${path} `, element('span.place', {}, status)]);
  return [
    element('h2', {}, community.name),
    element('p.place', {}, community.description),
    element('p', {}, `Symbols: ${community.changed} changed, ${community.impacted} impacted.`),
    ...section('Changed files', files),
    ...section('Hubs', landmarks('hub')),
    ...section('Bridges', landmarks('bridge')),
    ...section('Used by, with the number of edges', neighbours('target', 'source')),
    ...section('Uses', neighbours('source', 'target')),
  ];
}

function graphStyle(): cytoscape.StylesheetJson {
  return [
    { selector: 'node', style: { width: 'data(size)', height: 'data(size)' } },
    ...['changed', 'impacted', 'untouched', 'hub', 'bridge'].map((role) => ({
      selector: `.${role}`,
      style: { 'background-color': colour(role) },
    })),
    { selector: '.changed', style: { shape: 'diamond' } },
    { selector: '.hub', style: { shape: 'triangle' } },
    { selector: '.bridge', style: { shape: 'rectangle' } },
    {
      selector: 'edge',
      style: { width: 'data(width)', 'line-color': colour('muted'), opacity: 0.25, 'curve-style': 'straight' },
    },
    { selector: 'edge.related', style: { 'line-color': colour('impacted'), opacity: 0.8 } },
    { selector: 'node.chosen', style: { 'border-width': onScreen(2), 'border-color': colour('text') } },
  ];
}

/** The communities stand on a circle, and each one's hubs and bridges in a row outside it. */
function graphElements({ communities, links }: PageData): cytoscape.ElementDefinition[] {
  const radius = communities.length > 1 ? Math.max(150, communities.length * 13) : 0;
  const largest = Math.max(1, ...communities.map(({ size }) => size));
  // Neighbours in the list sit apart, so that the changed ones and their links do not bunch.
  const seats = communities.map((_, at) => at).sort((a, b) => ((a * GOLDEN_RATIO) % 1) - ((b * GOLDEN_RATIO) % 1));
  const nodes = communities.flatMap((community, at) => {
    const angle = (2 * Math.PI * seats.indexOf(at)) / communities.length - Math.PI / 2;
    const id = `c${community.id}`;
    const size = 18 + 44 * Math.sqrt(community.size / largest);
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    const landmarks = community.landmarks.map(({ role, label }, i) => {
      const [distance, turn] = [
        radius + size / 2 + 36 + 16 * Math.floor(i / 4),
        angle + (((i % 4) - 1.5) * 16) / (radius + 60),
      ];
      const position = { x: distance * Math.cos(turn), y: distance * Math.sin(turn) };
      return { classes: role, data: { at, label, isQuiet: true, size: 12 }, position };
    });
    return [
      {
        classes: roleOf(community),
        data: { id, at, label: shortLabel(community.name), size },
        position: { x: radius * x, y: radius * y },
      },
      ...landmarks,
    ];
  });
  return [
    ...nodes,
    ...links.map(({ source, target, edges }) => ({
      data: { source: `c${source}`, target: `c${target}`, width: 0.5 + Math.log2(edges) / 2 },
    })),
  ];
}

export function showCommunities(panel: HTMLElement, data: PageData): void {
  const { communities, omittedCommunities } = data;
  const legend = legendOf({
    changed: 'changed',
    impacted: 'impacted',
    untouched: 'not reached',
    hub: 'hub',
    bridge: 'bridge',
  });
  const view = canvas('The communities. The list holds the same ones.', legend);
  const choices = communities.map((community) => ({
    id: community.name,
    group: GROUPS[roleOf(community)],
    text: [
      community.name,
      ...community.files.map(({ path }) => path),
      ...community.landmarks.map(({ label }) => label),
    ].join(' '),
    content: [
      element(`i.${roleOf(community)}`),
      element('span.name', {}, community.name),
      community.size > 0 && element('span.score', {}, `${community.size} symbols`),
      element('span.place', {}, [...new Set(community.files.map(({ path }) => path.split('/').at(-1)))].join(', ')),
    ],
  }));
  const list = chooser('communities', choices, (position) => {
    const node = graph.getElementById(`c${communities[position].id}`);
    markChosen(graph, node, node.connectedEdges());
    return details(communities[position], data);
  });
  if (omittedCommunities > 0)
    list.root.append(element('p.note', {}, `${omittedCommunities} smaller ones are left out.`));
  panel.append(element('div.columns', {}, list.root, list.aside, view.root));
  const graph = view.draw(graphElements(data), { name: 'preset' }, graphStyle);
  graph.on('tap', 'node', ({ target }) => list.choose(target.data('at')));
  list.start();
}
