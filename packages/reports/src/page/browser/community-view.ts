import type cytoscape from 'cytoscape';
import type { PageCommunity, PageData } from '../page-data.js';
import { canvas, legendOf } from './canvas.js';
import { chooser, colour, element } from './dom.js';

const NEIGHBOURS = 8;

const roleOf = ({ changed, impacted }: PageCommunity): string =>
  changed > 0 ? 'changed' : impacted > 0 ? 'impacted' : 'untouched';

function details(community: PageCommunity, { communities, links }: PageData): HTMLElement[] {
  const section = (title: string, items: HTMLElement[]): HTMLElement[] =>
    items.length > 0 ? [element('h3', {}, title), element('ul', {}, ...items)] : [];
  const landmarks = (role: string): HTMLElement[] =>
    community.landmarks
      .filter((landmark) => landmark.role === role)
      .map(({ label, figure, place }) =>
        element('li', {}, element('b', {}, label), ` ${figure}`, element('div.place', {}, place)),
      );
  const neighbours = (end: 'source' | 'target', other: 'source' | 'target'): HTMLElement[] =>
    links
      .filter((link) => link[end] === community.id)
      .slice(0, NEIGHBOURS)
      .map((link) => element('li', {}, `${communities.find(({ id }) => id === link[other])!.name} (${link.edges})`));
  return [
    element('h2', {}, community.name),
    element('p.place', {}, community.description),
    element('p', {}, `${community.changed} changed, ${community.impacted} impacted.`),
    ...section('Hubs', landmarks('hub')),
    ...section('Bridges', landmarks('bridge')),
    ...section('Used by, with the number of edges', neighbours('target', 'source')),
    ...section('Uses', neighbours('source', 'target')),
  ];
}

function graphStyle(): cytoscape.StylesheetJson {
  return [
    {
      selector: 'node',
      style: {
        label: 'data(label)',
        'text-valign': 'bottom',
        'text-margin-y': 3,
        'font-size': 14,
        width: 'data(size)',
        height: 'data(size)',
      },
    },
    ...['changed', 'impacted', 'untouched', 'hub', 'bridge'].map((role) => ({
      selector: `.${role}`,
      style: { 'background-color': colour(role) },
    })),
    { selector: '.changed', style: { shape: 'diamond' } },
    { selector: '.hub', style: { shape: 'triangle', 'font-size': 11 } },
    { selector: '.bridge', style: { shape: 'rectangle', 'font-size': 11 } },
    {
      selector: 'edge',
      style: { width: 'data(width)', 'line-color': colour('muted'), opacity: 0.25, 'curve-style': 'straight' },
    },
    { selector: '.pointed', style: { label: 'data(name)', 'z-index': 1 } },
    { selector: 'edge.chosen', style: { 'line-color': colour('impacted'), opacity: 0.8 } },
    { selector: 'node.chosen', style: { 'border-width': 3, 'border-color': colour('text') } },
  ];
}

/** The communities stand on a circle, and each one's hubs and bridges in a row outside it. */
function graphElements({ communities, links }: PageData): cytoscape.ElementDefinition[] {
  const radius = communities.length > 1 ? Math.max(150, communities.length * 13) : 0;
  const largest = Math.max(...communities.map(({ size }) => size));
  const nodes = communities.flatMap((community, at) => {
    const angle = (2 * Math.PI * at) / communities.length - Math.PI / 2;
    const id = `c${community.id}`;
    const size = 18 + 44 * Math.sqrt(community.size / largest);
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    const landmarks = community.landmarks.map(({ role, label }, i) => {
      const [distance, turn] = [
        radius + size / 2 + 36 + 16 * Math.floor(i / 4),
        angle + (((i % 4) - 1.5) * 16) / (radius + 60),
      ];
      const position = { x: distance * Math.cos(turn), y: distance * Math.sin(turn) };
      return { classes: role, data: { at, label: '', name: label, size: 12 }, position };
    });
    return [
      {
        classes: roleOf(community),
        data: { id, at, label: community.name, size },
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
  const aside = element('aside', { 'aria-live': 'polite' });
  const legend = legendOf({
    changed: 'changed',
    impacted: 'impacted',
    untouched: 'not reached',
    hub: 'hub',
    bridge: 'bridge',
  });
  const view = canvas('The communities. The list holds the same ones.', legend);
  const choices = communities.map((community) => ({
    group: roleOf(community) === 'untouched' ? 'Not reached' : 'Reached by the change',
    text: [community.name, ...community.landmarks.map(({ label }) => label)].join(' '),
    content: [
      element(`i.${roleOf(community)}`),
      element('span.name', {}, community.name),
      element('span.score', {}, String(community.size)),
    ],
  }));
  const list = chooser('communities', choices, (position) => {
    aside.replaceChildren(...details(communities[position], data));
    graph.elements('.chosen').removeClass('chosen');
    graph.getElementById(`c${communities[position].id}`).addClass('chosen').connectedEdges().addClass('chosen');
  });
  if (omittedCommunities > 0)
    list.root.append(element('p.note', {}, `${omittedCommunities} smaller ones are left out.`));
  panel.append(list.root, view.root, aside);
  const graph = view.draw(graphElements(data), { name: 'preset' }, graphStyle);
  graph.on('tap', 'node', ({ target }) => list.choose(target.data('at')));
  graph.on('mouseover mouseout', '.hub, .bridge', ({ target, type }) =>
    target.toggleClass('pointed', type === 'mouseover'),
  );
  if (communities.length > 0) list.choose(0);
}
