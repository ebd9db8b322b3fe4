import type { PageData, PageTests } from '../page-data.js';
import { brokenSites } from './details.js';
import { button, type Child, type Choose, element, mentionOf, section } from './dom.js';

/** How many items of a folded list its heading shows. */
const PREVIEWED = 3;

const card = (spec: string, label: string, children: Child[]): Child =>
  children.length > 0 && element(`section.card.${spec}`, { 'aria-label': label, tabindex: '0' }, ...children);

/** A list that opens on a click, and shows its first items until then. */
function folded(title: string, names: readonly string[], items: readonly Child[][]): Child {
  const preview = `${[...new Set(names)].slice(0, PREVIEWED).join(', ')}${names.length > PREVIEWED ? ', …' : ''}`;
  const heading = element('summary', {}, `${title} (${items.length}) `, element('span.place', {}, preview));
  const list = element('ul', {}, ...items.map((item) => element('li', {}, ...item)));
  return items.length > 0 && element('details', {}, heading, list);
}

function commandRow(command: string): Child[] {
  const text = element('code', { title: command }, command);
  const copy = button('button', 'Copy', async (self) => {
    try {
      await navigator.clipboard.writeText(command);
      self.textContent = 'Copied';
    } catch {
      // A page that is served without TLS, or in a frame, has no clipboard.
      getSelection()!.selectAllChildren(text);
      self.textContent = 'Selected';
    }
  });
  return [element('div.command', {}, copy, text)];
}

function testsOf({ commands, files, withoutCommand, gaps }: PageTests, choose: Choose): Child[] {
  const lacking = withoutCommand.length > 0 && `No command is known for ${withoutCommand.join(', ')}.`;
  const [first, ...others] = commands;
  return [
    element('h3', {}, 'Tests to run'),
    files.length === 0 && element('p.note', {}, 'No test reaches this change.'),
    ...(first ? commandRow(first) : []),
    folded('More commands', [], others.map(commandRow)),
    folded(
      'Test files',
      files.map((file) => file.split('/').at(-1)!),
      files.map((file) => [file]),
    ),
    folded(
      'Test gaps',
      gaps.map(({ label }) => label),
      gaps.map((gap) => mentionOf(gap, choose)),
    ),
    lacking && element('p.note', {}, lacking),
  ];
}

/** What a reviewer must not miss: what broke, the other findings, and the tests. */
export function overview({ broken, lists, tests }: PageData, choose: Choose): HTMLElement {
  const breaks = broken.flatMap((one) => [
    element('h3', {}, ...mentionOf(one.what, choose), `: ${one.reason} (${one.sites.length} broken)`),
    element('ul', {}, ...brokenSites(one).map(([place, reason]) => element('li', {}, place, reason))),
  ]);
  const findings = lists.flatMap(({ title, items }) => {
    const rows = items.map((item) => [item]);
    return items.length > PREVIEWED ? folded(title, items, rows) : section(title, rows);
  });
  return element(
    'div.overview',
    {},
    card('broke', 'Broken uses', breaks),
    card('findings', 'Findings', findings),
    card('tests', 'Tests', testsOf(tests, choose)),
  );
}
