import type cytoscape from 'cytoscape';
import type { PageData, PageNode } from '../page-data.js';
import { canvas, legendOf } from './canvas.js';
import { chooser, colour, element, sourceBlock } from './dom.js';
import { layOutRings } from './rings.js';

/** With more nodes than this, only the chosen path and the node under the pointer are named. */
const LABELLED_UP_TO = 45;
const FACTOR_COLOURS = 8;
const VERBS: Record<string, string | undefined> = {
  CALLS: 'calls',
  REFERENCES: 'uses',
  INHERITS: 'extends',
  IMPLEMENTS: 'implements',
  OVERRIDES: 'overrides',
  TESTED_BY: 'tests',
  IMPORTS_FROM: 'imports',
};

const roleOf = ({ depth, isTest }: PageNode): string => (depth === 0 ? 'changed' : isTest ? 'test' : 'impacted');
const swatch = (position: number): string => `factor-${position % FACTOR_COLOURS}`;

function factorBar({ factors = [] }: PageNode): HTMLElement {
  const parts = factors.flatMap(({ id, score }, i) =>
    score > 0
      ? [element(`i.${swatch(i)}`, { style: `width:${score * 100}%`, title: `${id} ${score.toFixed(2)}` })]
      : [],
  );
  return element(
    'div.bar',
    { role: 'img', 'aria-label': parts.map(({ title }) => title).join(', ') || 'no risk' },
    ...parts,
  );
}

function pathTo(nodes: readonly PageNode[], position: number): number[] {
  const from = nodes[position].via?.from;
  return from === undefined ? [position] : [...pathTo(nodes, from), position];
}

function stepOf(node: PageNode): HTMLElement {
  const { via, change, label, place } = node;
  const what = via ? `${VERBS[via.kind] ?? via.kind.toLowerCase()} ${via.target}` : `(${change})`;
  return element(
    'li',
    {},
    element('b', {}, label),
    ` ${what}`,
    element('div.place', {}, via?.place ?? place),
    sourceBlock(node.source),
  );
}

function details(nodes: readonly PageNode[], position: number): (HTMLElement | string)[] {
  const node = nodes[position];
  const path = pathTo(nodes, position).map((step) => nodes[step]);
  const [origin] = path;
  const reasons = (origin.factors ?? []).map(({ id, score, reason }, i) =>
    element(
      score > 0 ? 'li' : 'li.note',
      {},
      element(`i.${swatch(i)}`),
      element('b', {}, `${score.toFixed(2)} ${id}`),
      ` ${reason}`,
    ),
  );
  return [
    element('h2', {}, node.label),
    element('p.place', {}, `${node.kind.toLowerCase()}, ${node.place}`),
    node.signatures ? element('pre', {}, `was ${node.signatures.before}\nnow ${node.signatures.after}`) : '',
    element('h3', {}, node.depth > 0 ? `Path from the change (impact ${node.score.toFixed(2)})` : 'The change'),
    origin.via ? element('p.note', {}, 'The path starts at a node that this page does not show.') : '',
    element('ol.path', {}, ...path.map(stepOf)),
    ...(reasons.length > 0
      ? [
          element('h3', {}, `Risk of ${origin.label}: ${origin.score.toFixed(2)}`),
          factorBar(origin),
          element('ul.reasons', {}, ...reasons),
        ]
      : []),
  ];
}

function graphStyle(isLabelled: boolean): cytoscape.StylesheetJson {
  const label = { label: 'data(label)', 'text-valign': 'bottom', 'text-margin-y': 3 } as const;
  return [
    {
      selector: '.symbol',
      style: { width: 'data(size)', height: 'data(size)', 'font-size': 12, ...(isLabelled ? label : {}) },
    },
    { selector: '.west', style: { 'text-halign': 'right' } },
    { selector: '.east', style: { 'text-halign': 'left' } },
    { selector: '.changed', style: { 'background-color': colour('changed'), shape: 'diamond' } },
    { selector: '.impacted', style: { 'background-color': colour('impacted') } },
    { selector: '.test', style: { 'background-color': colour('test'), shape: 'rectangle' } },
    {
      selector: '.ring',
      style: {
        width: 'data(size)',
        height: 'data(size)',
        'background-opacity': 0,
        'border-width': 1.5,
        'border-color': colour('line'),
        events: 'no',
      },
    },
    {
      selector: 'edge',
      style: { width: 1, 'line-color': colour('muted'), opacity: isLabelled ? 0.5 : 0.2, 'curve-style': 'straight' },
    },
    { selector: 'edge.chosen', style: { width: 3, 'line-color': colour('text'), opacity: 1, 'z-index': 1 } },
    {
      selector: 'node.chosen, node.pointed',
      style: { ...label, 'font-size': isLabelled ? 13 : 18, 'font-weight': 'bold', 'z-index': 2 },
    },
    { selector: 'node.chosen', style: { 'border-width': 2, 'border-color': colour('text') } },
  ];
}

/** The change at the centre, its blast radius in rings, and the path to whatever is chosen. */
export function showRadius(panel: HTMLElement, { nodes, omitted }: PageData): void {
  const aside = element('aside', { 'aria-live': 'polite' }, element('p.note', {}, 'No symbol changed.'));
  const view = canvas(
    'The blast radius. The list holds the same symbols.',
    legendOf({ changed: 'changed', impacted: 'impacted', test: 'test' }),
  );
  const choices = nodes.map((node) => ({
    group: node.depth === 0 ? 'Changed, by risk' : `${node.depth} ${node.depth === 1 ? 'hop' : 'hops'} away`,
    text: `${node.label} ${node.place}`,
    content: [
      element(`i.${roleOf(node)}`),
      element('span.name', {}, node.label),
      element('span.score', {}, node.score.toFixed(2)),
      node.factors && factorBar(node),
    ],
  }));
  const list = chooser('symbols', choices, (position) => {
    aside.replaceChildren(...details(nodes, position));
    graph.elements('.chosen').removeClass('chosen');
    for (const step of pathTo(nodes, position)) graph.elements(`#n${step}, #e${step}`).addClass('chosen');
  });
  if (omitted > 0)
    list.root.append(element('p.note', {}, `${omitted} more are left out. Raise max_results to see them.`));
  panel.append(list.root, view.root, aside);

  const { positions, radii } = layOutRings(nodes);
  // Near the sides, a label points inwards so that it stays on the canvas.
  const sideOf = (x: number): string => (Math.abs(x) < 0.6 * (radii.at(-1) ?? Infinity) ? '' : x < 0 ? 'west' : 'east');
  const graph = view.draw(
    [
      ...radii.map((radius) => ({ classes: 'ring', data: { size: 2 * radius }, position: { x: 0, y: 0 } })),
      ...nodes.map((node, i) => ({
        classes: `symbol ${roleOf(node)} ${sideOf(positions[i].x)}`,
        data: {
          id: `n${i}`,
          at: i,
          label: node.label,
          size: node.depth === 0 ? 20 + 20 * node.score : 8 + 10 * node.score,
        },
        position: positions[i],
      })),
      ...nodes.flatMap(({ via }, i) =>
        via?.from === undefined ? [] : [{ data: { id: `e${i}`, source: `n${via.from}`, target: `n${i}` } }],
      ),
    ],
    { name: 'preset' },
    () => graphStyle(nodes.length <= LABELLED_UP_TO),
  );
  graph.on('tap', '.symbol', ({ target }) => list.choose(target.data('at')));
  graph.on('mouseover mouseout', '.symbol', ({ target, type }) => target.toggleClass('pointed', type === 'mouseover'));
  if (nodes.length > 0) list.choose(0);
}
