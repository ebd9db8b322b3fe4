import type { PageBreak, PageData, PageEdit, PageNode } from '../page-data.js';
import { type Child, type Choose, element, mentionOf, section, sourceBlock } from './dom.js';

const FACTOR_COLOURS = 8;
const VERBS: Record<string, string | undefined> = {
  CALLS: 'calls',
  REFERENCES: 'uses',
  INHERITS: 'extends',
  IMPLEMENTS: 'implements',
  OVERRIDES: 'overrides',
  TESTED_BY: 'tests',
  IMPORTS_FROM: 'imports',
  ROUTES_TO: 'runs',
  REQUESTS: 'requests',
};

const swatch = (position: number): string => `factor-${position % FACTOR_COLOURS}`;

export function pathTo(nodes: readonly PageNode[], position: number): number[] {
  const from = nodes[position].via?.from;
  return from === undefined ? [position] : [...pathTo(nodes, from), position];
}

export const brokenSites = ({ sites }: PageBreak): Child[][] =>
  sites.map(({ place, reason, code }) => [element('b', {}, place), ` ${reason}`, element('code', {}, code)]);

function riskOf({ factors }: PageEdit, score: number): Child[] {
  if (factors.length === 0) return [];
  const counting = factors.flatMap((factor, at) => (factor.score === 0 ? [] : [{ ...factor, colour: swatch(at) }]));
  const label = counting.map((factor) => `${factor.id} ${factor.score.toFixed(2)}`).join(', ');
  const parts = counting.map((factor) => element(`i.${factor.colour}`, { style: `width:${factor.score * 100}%` }));
  const reasons = counting.map((factor) =>
    element('li', {}, element(`i.${factor.colour}`), element('b', {}, factor.score.toFixed(2)), ` ${factor.reason}`),
  );
  return [
    element('h3', {}, `What is at stake: risk ${score.toFixed(2)}`),
    element('div.bar', { role: 'img', 'aria-label': label || 'no risk' }, ...parts),
    element('ul.reasons', {}, ...reasons),
  ];
}

function usesOf({ uses, omittedUses, possibleCallers }: PageEdit, choose: Choose): Child[] {
  const rows = uses.map((use) => [...mentionOf(use, choose), use.code && element('code', {}, use.code)]);
  return [
    element('div.uses', {}, ...section(`Used by (${uses.length + omittedUses})`, rows)),
    omittedUses > 0 && element('p.note', {}, `And ${omittedUses} more.`),
    ...section(
      'May be called by',
      possibleCallers.map((caller) => mentionOf(caller, choose)),
    ),
  ];
}

function ofChanged({ broken, nodes }: PageData, position: number, choose: Choose): Child[] {
  const { score, edit } = nodes[position];
  const { forecast, diff } = edit!;
  const sites = broken.filter(({ what }) => what.node === position).flatMap(brokenSites);
  return [
    forecast && element('p', {}, forecast),
    diff.length > 0 && element('div.diff', {}, element('h3', {}, 'The edit'), sourceBlock(diff)),
    sites.length > 0 && element('div.broke', {}, ...section(`Broken uses (${sites.length})`, sites)),
    ...usesOf(edit!, choose),
    ...riskOf(edit!, score),
  ];
}

function ofImpacted({ nodes }: PageData, position: number, choose: Choose): Child[] {
  const path = pathTo(nodes, position);
  const steps = path.map((node) => {
    const { via, edit, label, place } = nodes[node];
    const [name, , where] = mentionOf({ label, place: via?.place ?? place, node }, choose);
    const what = via ? `${VERBS[via.kind] ?? via.kind.toLowerCase()} ${via.target}` : `(${edit!.change})`;
    return element('li', {}, name, ` ${what} `, where, via && sourceBlock(via.source));
  });
  const { score } = nodes[position];
  return [
    element('h3', {}, `Path from the change${score > 0 ? ` (impact ${score.toFixed(2)})` : ''}`),
    nodes[path[0]].via && element('p.note', {}, 'The path starts at a node that this page does not show.'),
    element('ol.path', {}, ...steps),
  ];
}

export function symbolDetails(data: PageData, position: number, choose: Choose): Child[] {
  const { label, kind, place, edit } = data.nodes[position];
  return [
    element('h2', {}, label),
    element('p.place', {}, [kind.toLowerCase(), edit?.change, place].filter(Boolean).join(', ')),
    ...(edit ? ofChanged : ofImpacted)(data, position, choose),
  ];
}
