import type cytoscape from 'cytoscape';
import type { PageData, PageNode } from '../page-data.js';
import { canvas, legendOf, markChosen, onScreen } from './canvas.js';
import { type Choice, chooser } from './chooser.js';
import { pathTo, symbolDetails } from './details.js';
import { colour, element } from './dom.js';
import { shortLabel } from './labels.js';
import { overview } from './overview.js';
import { layOutRings } from './rings.js';

const roleOf = ({ depth, isTest }: PageNode): string => (isTest ? 'test' : depth === 0 ? 'changed' : 'impacted');

/** Past a zoom of 1 nodes stop growing, which makes room between them. */
const sizeOf = (node: cytoscape.NodeSingular): number => node.data('size') / Math.max(1, node.cy().zoom());

/** With more edges than this they are drawn faintly, or they would hide the nodes. */
const MANY_EDGES = 200;

const graphStyle = ({ edges }: PageData): cytoscape.StylesheetJson => [
  { selector: '.symbol', style: { width: sizeOf, height: sizeOf } },
  { selector: '.changed', style: { 'background-color': colour('changed'), shape: 'diamond' } },
  { selector: '.impacted', style: { 'background-color': colour('impacted') } },
  { selector: '.test', style: { 'background-color': colour('test'), shape: 'rectangle' } },
  {
    selector: '.ring',
    style: {
      width: 'data(size)',
      height: 'data(size)',
      'background-opacity': 0,
      'border-width': onScreen(1),
      'border-color': colour('line'),
      events: 'no',
    },
  },
  {
    selector: 'edge',
    style: {
      width: onScreen(0.7),
      'line-color': colour('muted'),
      opacity: edges.length > MANY_EDGES ? 0.07 : 0.3,
      'curve-style': 'straight',
    },
  },
  {
    selector: 'edge.related',
    style: { width: onScreen(1.4), 'line-color': colour('text'), opacity: 0.7, 'z-index': 1 },
  },
  // A symbol may have hundreds of tests, which would hide its few callers.
  { selector: 'edge.related.to-test', style: { width: onScreen(1), 'line-color': colour('test'), opacity: 0.35 } },
  {
    selector: 'node.chosen',
    style: { 'border-width': onScreen(2), 'border-color': colour('text'), 'font-weight': 'bold', 'z-index': 3 },
  },
];

function graphElements({ nodes, edges }: PageData): cytoscape.ElementDefinition[] {
  const { positions, radii } = layOutRings(nodes);
  return [
    ...radii.map((radius) => ({ classes: 'ring', data: { size: 2 * radius }, position: { x: 0, y: 0 } })),
    ...nodes.map((node, at) => ({
      classes: `symbol ${roleOf(node)}`,
      data: {
        id: `n${at}`,
        at,
        label: shortLabel(node.label),
        size: node.depth === 0 ? 18 + 16 * node.score : 9 + 10 * node.score,
      },
      position: positions[at],
    })),
    ...edges.map(([from, to]) => ({
      classes: nodes[to].isTest ? 'to-test' : '',
      data: { id: `e${from}-${to}`, source: `n${from}`, target: `n${to}` },
    })),
  ];
}

function choicesOf({ nodes, broken }: PageData): Choice[] {
  const breakers = new Set(broken.map(({ what }) => what.node));
  return nodes.map((node, at) => ({
    id: node.id,
    group: node.edit?.group ?? `${node.depth} ${node.depth === 1 ? 'hop' : 'hops'} away`,
    text: `${node.label} ${node.place}`,
    content: [
      element(`i.${roleOf(node)}`),
      element('span.name', { title: node.label }, node.label),
      breakers.has(at)
        ? element('span.score.broke', {}, 'breaks uses')
        : node.score > 0 && element('span.score', {}, `${node.edit ? 'risk ' : ''}${node.score.toFixed(2)}`),
      element('span.place', {}, element('bdi', {}, node.place)),
    ],
  }));
}

/** A changed symbol's users, or the path to an impacted one. */
function relatedTo(graph: cytoscape.Core, nodes: readonly PageNode[], position: number): cytoscape.Collection {
  if (nodes[position].edit) return graph.getElementById(`n${position}`).outgoers();
  const path = pathTo(nodes, position);
  return graph.elements(path.map((step, at) => `#n${step}, #e${path[at - 1]}-${step}`).join(', '));
}

/** The findings; below them the symbols, the details of the chosen one, and the blast radius in rings. */
export function showRadius(panel: HTMLElement, data: PageData): void {
  const { nodes, omitted } = data;
  const view = canvas(
    'The blast radius. The list holds the same symbols.',
    legendOf({ changed: 'changed', impacted: 'impacted', test: 'test' }),
  );
  const list = chooser('symbols', choicesOf(data), (position) => {
    markChosen(graph, graph.getElementById(`n${position}`), relatedTo(graph, nodes, position));
    return symbolDetails(data, position, list.choose);
  });
  if (nodes.length === 0) list.aside.append(element('p.note', {}, 'No symbol changed.'));
  if (omitted > 0) list.root.append(element('p.note', {}, `${omitted} more are left out. Raise --max-results.`));
  panel.append(overview(data, list.choose), element('div.columns', {}, list.root, list.aside, view.root));
  const graph = view.draw(graphElements(data), { name: 'preset' }, () => graphStyle(data));
  graph.on('tap', '.symbol', ({ target }) => list.choose(target.data('at')));
  list.start(data.broken.find(({ what }) => what.node !== undefined)?.what.node);
}
