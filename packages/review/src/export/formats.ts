import type { EdgeRecord, NodeRecord } from '@crg/core';
import { printable } from '@crg/reports';

export interface WholeGraph {
  nodes: (NodeRecord & { community_id: number | null })[];
  edges: EdgeRecord[];
}

const XML_TYPES = { string: 'string', number: 'int', boolean: 'boolean' } as Record<string, string>;

/** XML 1.0 has no way to write a control character, so those are spelled `\u0001`. */
const xml = (value: unknown): string =>
  printable(String(value))
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const present = (record: object): [string, unknown][] => Object.entries(record).filter(([, value]) => value != null);

export function toGraphMl({ nodes, edges }: WholeGraph): string {
  const keys = new Map<string, string>();
  const dataOf = (owner: 'node' | 'edge', record: object): string =>
    present(record)
      .map(([name, value]) => {
        const type = name === 'weight' ? 'double' : XML_TYPES[typeof value];
        keys.set(`${owner}_${name}`, `for="${owner}" attr.name="${name}" attr.type="${type}"`);
        return `<data key="${owner}_${name}">${xml(value)}</data>`;
      })
      .join('');
  const ids = new Map(nodes.map(({ qualified_name }, at) => [qualified_name, `n${at}`]));
  const body = [
    ...nodes.map((node) => `<node id="${ids.get(node.qualified_name)}">${dataOf('node', node)}</node>`),
    ...edges.map(
      ({ source, target, ...rest }) =>
        `<edge source="${ids.get(source)}" target="${ids.get(target)}">${dataOf('edge', rest)}</edge>`,
    ),
  ];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...[...keys].map(([id, attributes]) => `<key id="${id}" ${attributes}/>`),
    '<graph edgedefault="directed">',
    body.join('\n'),
    '</graph>\n</graphml>\n',
  ].join('\n');
}

/** JSON's escapes are Cypher's too. A plugin chooses its edges' kinds, so only the plain part of one is a type. */
const mapOf = (record: object): string =>
  `{${present(record)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(', ')}}`;
const typeOf = (kind: string): string => `\`${kind.replace(/\W/g, '_') || '_'}\``;

export const toCypher = ({ nodes, edges }: WholeGraph): string =>
  [
    'CREATE INDEX crg_qualified_name IF NOT EXISTS FOR (n:Code) ON (n.qualified_name);',
    ...nodes.map((node) => `CREATE (:Code:${node.kind} ${mapOf(node)});`),
    ...edges.map(({ source, target, ...rest }) => {
      const [from, to] = [source, target].map((qualified_name) => mapOf({ qualified_name }));
      return `MATCH (a:Code ${from}), (b:Code ${to}) CREATE (a)-[:${typeOf(rest.kind)} ${mapOf(rest)}]->(b);`;
    }),
    '',
  ].join('\n');
