import type { Mention, SourceRow } from '../page-data.js';

export type Child = Node | string | undefined | false;

/** `spec` is a tag with classes: `p.note`. Strings become text, never markup. */
export function element(spec: string, attributes: Record<string, string> = {}, ...children: Child[]): HTMLElement {
  const [tag, ...classes] = spec.split('.');
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flatMap((child) => child || []));
  return made;
}

export const colour = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

const SIGNS: Record<string, string | undefined> = { added: '+', removed: '−' };

export function sourceBlock(rows: readonly SourceRow[]): HTMLElement | undefined {
  const code = rows.filter(({ text, mark }) => mark !== 'gap' && text.trim());
  const indent = Math.min(...code.map(({ text }) => text.search(/\S/)));
  const lines = rows.map(({ line, text, mark }) =>
    element(
      mark ? `div.${mark}` : 'div',
      {},
      element('span.number', {}, `${line ?? ''} ${SIGNS[mark ?? ''] ?? ' '}`),
      mark === 'gap' ? text : text.slice(indent),
    ),
  );
  return lines.length > 0 ? element('pre', {}, ...lines) : undefined;
}

export function button(spec: string, text: string, onClick: (button: HTMLElement) => unknown): HTMLElement {
  const made = element(spec, {}, text);
  made.addEventListener('click', () => onClick(made));
  return made;
}

/** Chooses the node at a position. */
export type Choose = (position: number) => void;

/** A name and its place. The name is a link if the page has its node. */
export const mentionOf = ({ label, place, node }: Mention, choose: Choose): Child[] => [
  node === undefined ? element('b', {}, label) : button('button.link', label, () => choose(node)),
  ' ',
  element('span.place', {}, place),
];

/** A titled list, or nothing if it is empty. */
export const section = (title: string, items: readonly Child[][]): HTMLElement[] =>
  items.length > 0
    ? [element('h3', {}, title), element('ul', {}, ...items.map((item) => element('li', {}, ...item)))]
    : [];
