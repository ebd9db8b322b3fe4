import type { PageData } from '../page-data.js';
import { recall, remember } from './address.js';
import { showCommunities } from './community-view.js';
import { element } from './dom.js';
import { showRadius } from './radius-view.js';

const data = JSON.parse(document.getElementById('data')!.textContent) as PageData;

const views = [
  { title: 'Change', show: showRadius },
  { title: 'Communities', show: showCommunities },
].map(({ title, show }, i) => ({
  title,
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
  const { title, panel, show } = views[chosen];
  if (chosen > 0 || recall('view')) remember('view', title);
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
    element(
      'p.origin',
      {},
      element('b', {}, data.repository),
      data.subject && ` ${data.subject}`,
      ' ',
      element('span.place', {}, data.revisions),
    ),
    element('h1', {}, element(`span.level.${data.level}`, {}, data.level), data.summary),
    element('p.outlook', {}, data.outlook),
    element('div', { role: 'tablist' }, ...views.map(({ tab }) => tab)),
  ),
  ...views.map(({ panel }) => panel),
);
document.title = `${data.repository}: ${data.level} · crg review`;
const named = views.findIndex(({ title }) => title === recall('view'));
open(Math.max(0, named));
