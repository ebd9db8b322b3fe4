import type { SourceLines } from '../page-data.js';

type Child = Node | string | undefined | false;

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

export function sourceBlock({ first, marked, lines }: SourceLines): HTMLElement | undefined {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  const rows = lines.map((line, i) =>
    element(
      first + i === marked ? 'div.marked' : 'div',
      {},
      element('span.number', {}, String(first + i)),
      line.slice(indent),
    ),
  );
  return rows.length > 0 ? element('pre', {}, ...rows) : undefined;
}

export interface Choice {
  group: string;
  /** What the filter searches. */
  text: string;
  content: Child[];
}

/** A filter and a list that is one stop for Tab. Arrow keys, Home and End move in it. */
export function chooser(
  label: string,
  choices: Choice[],
  onChoose: (position: number) => void,
): { root: HTMLElement; choose(position: number): void } {
  const options = choices.map(({ content }, i) =>
    element('div.option', { role: 'option', id: `${label}-${i}`, 'aria-selected': 'false' }, ...content),
  );
  const list = element('div.list', { role: 'listbox', tabindex: '0', 'aria-label': label });
  const filter = element('input', {
    type: 'search',
    placeholder: `Filter ${label}`,
    'aria-label': `Filter ${label}`,
  }) as HTMLInputElement;
  let shown: number[] = [];
  let chosen = -1;

  function choose(position: number | undefined): void {
    if (position === undefined) return;
    options[chosen]?.setAttribute('aria-selected', 'false');
    options[(chosen = position)].setAttribute('aria-selected', 'true');
    list.setAttribute('aria-activedescendant', options[position].id);
    options[position].scrollIntoView({ block: 'nearest' });
    onChoose(position);
  }

  function show(): void {
    const groups = new Map<string, number[]>();
    choices.forEach(({ group, text }, i) => {
      if (text.toLowerCase().includes(filter.value.toLowerCase())) groups.set(group, [...(groups.get(group) ?? []), i]);
    });
    shown = [...groups.values()].flat();
    const sections = [...groups].map(([group, members]) =>
      element(
        'div',
        { role: 'group', 'aria-label': group },
        element('div.group', {}, `${group} (${members.length})`),
        ...members.map((i) => options[i]),
      ),
    );
    list.replaceChildren(...(sections.length > 0 ? sections : [element('p.note', {}, 'Nothing to show.')]));
  }

  options.forEach((option, i) => option.addEventListener('click', () => choose(i)));
  filter.addEventListener('input', show);
  const root = element('nav', {}, filter, list);
  root.addEventListener('keydown', (event) => {
    const at = shown.indexOf(chosen);
    const jumps = event.target === list ? { Home: 0, End: shown.length - 1 } : { Enter: 0 };
    const next = ({ ArrowDown: at + 1, ArrowUp: at - 1, ...jumps } as Record<string, number | undefined>)[event.key];
    if (next === undefined) return;
    event.preventDefault();
    choose(shown[next]);
  });
  show();
  return { root, choose };
}
