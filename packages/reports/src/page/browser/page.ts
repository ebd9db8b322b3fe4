import type { PageData } from '../page-data.js';
import { showCommunities } from './community-view.js';
import { element, sourceBlock } from './dom.js';
import { showRadius } from './radius-view.js';

const data = JSON.parse(document.getElementById('data')!.textContent) as PageData;

function showFindings(panel: HTMLElement, { broken, lists, warnings, commands }: PageData): void {
  const section = (title: string, items: HTMLElement[]): HTMLElement[] => [
    element('h2', {}, title),
    items.length > 0 ? element('ul', {}, ...items) : element('p.note', {}, 'None.'),
  ];
  panel.append(
    element(
      'article',
      {},
      ...section(
        'Broken uses',
        broken.map(({ place, reason, source }) =>
          element('li', {}, element('b', {}, place), ` ${reason}`, sourceBlock(source)),
        ),
      ),
      ...lists.flatMap(({ title, items }) =>
        section(
          title,
          items.map((item) => element('li', {}, item)),
        ),
      ),
      ...section(
        'Warnings',
        warnings.map((warning) => element('li', {}, warning)),
      ),
      ...section(
        'Tests to run',
        commands.map((command) => element('li', {}, element('code', {}, command))),
      ),
    ),
  );
}

const views = [
  { title: 'Blast radius', show: showRadius },
  { title: 'Communities', show: showCommunities },
  { title: `Broken uses (${data.broken.length}), warnings (${data.warnings.length}) and tests`, show: showFindings },
].map(({ title, show }, i) => ({
  show,
  tab: element('button', { role: 'tab', id: `tab-${i}`, 'aria-controls': `panel-${i}` }, title),
  panel: element('main', { role: 'tabpanel', id: `panel-${i}`, 'aria-labelledby': `tab-${i}` }),
}));

function open(chosen: number): void {
  views.forEach(({ tab, panel }, i) => {
    tab.setAttribute('aria-selected', String(i === chosen));
    tab.tabIndex = i === chosen ? 0 : -1;
    panel.hidden = i !== chosen;
  });
  const { panel, show } = views[chosen];
  // A graph takes its size from the page, so it is drawn when it is first seen.
  if (!panel.hasChildNodes()) show(panel, data);
}

views.forEach(({ tab }, i) => {
  tab.addEventListener('click', () => open(i));
  tab.addEventListener('keydown', ({ key }) => {
    if (key !== 'ArrowLeft' && key !== 'ArrowRight') return;
    const next = (i + (key === 'ArrowRight' ? 1 : views.length - 1)) % views.length;
    open(next);
    views[next].tab.focus();
  });
});

document.body.append(
  element(
    'header',
    {},
    element('h1', {}, element(`span.level.${data.level}`, {}, data.level), data.summary),
    element('p.place', {}, `${data.radiusLine}. Base ${data.base.slice(0, 10)}.`),
    element('div', { role: 'tablist' }, ...views.map(({ tab }) => tab)),
  ),
  ...views.map(({ panel }) => panel),
);
open(0);
