import { recall, remember } from './address.js';
import { button, type Child, type Choose, element } from './dom.js';

export interface Choice {
  /** What the address keeps of it. */
  id: string;
  group: string;
  /** What the filter searches. */
  text: string;
  content: Child[];
}

export interface Chooser {
  root: HTMLElement;
  /** Shows the details of what is chosen. */
  aside: HTMLElement;
  choose: Choose;
  /** Shows the choice that the address names, or else the one at `position`. */
  start(position?: number): void;
}

/** A filter and a list that is one stop for Tab. Arrow keys, Home and End move in it. */
export function chooser(label: string, choices: Choice[], detailsOf: (position: number) => Child[]): Chooser {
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

  const aside = element('aside', { 'aria-live': 'polite' });
  const back = button('button.back', `↑ All ${label}`, () => root.scrollIntoView());

  function select(position: number): void {
    options[chosen]?.setAttribute('aria-selected', 'false');
    const option = options[(chosen = position)];
    option.setAttribute('aria-selected', 'true');
    list.setAttribute('aria-activedescendant', option.id);
    // Only the list scrolls, so that the page stays at its top when it opens.
    const [row, box] = [option.getBoundingClientRect(), list.getBoundingClientRect()];
    if (option.isConnected) list.scrollTop += Math.min(0, row.top - box.top) + Math.max(0, row.bottom - box.bottom);
    aside.replaceChildren(element('div', {}, back, ...detailsOf(position)));
    aside.scrollTop = 0;
  }

  function choose(position: number): void {
    select(position);
    remember(label, choices[position].id);
  }

  /** On a narrow screen the details lie below the list. */
  function reveal(position: number): void {
    choose(position);
    aside.scrollIntoView({ block: back.offsetParent ? 'start' : 'nearest' });
  }

  function start(position = 0): void {
    const named = choices.findIndex(({ id }) => id === recall(label));
    if (choices.length > 0) select(named < 0 ? position : named);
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

  options.forEach((option, i) => option.addEventListener('click', () => reveal(i)));
  filter.addEventListener('input', show);
  const root = element('nav', {}, filter, list);
  root.addEventListener('keydown', (event) => {
    const at = shown.indexOf(chosen);
    const jumps = event.target === list ? { Home: 0, End: shown.length - 1 } : { Enter: 0 };
    const next = ({ ArrowDown: at + 1, ArrowUp: at - 1, ...jumps } as Record<string, number | undefined>)[event.key];
    if (next === undefined) return;
    event.preventDefault();
    if (next in shown) choose(shown[next]);
  });
  show();
  return { root, aside, choose: reveal, start };
}
