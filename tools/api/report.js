// The text of the API report, and what one has lost against another.
const TITLE = '# The public API of crg, written by `npm run api`. A line that goes or narrows is a break.';
const NAME = /^(?:(?:type|protected|abstract|readonly) )*([\w$@-]+(?::[\w-]+)*)/;

export function reportOf(sections) {
  const texts = Object.entries(sections).map(([title, lines]) => `## ${title}\n${lines.toSorted().join('\n')}`);
  return `${[TITLE, ...texts].join('\n\n')}\n`;
}

/** Every name in a report, as the path that its indentation gives it: `Commands > review > --base`. */
function pathsIn(report) {
  const paths = new Set();
  const open = [];
  for (const line of report.split(/\r?\n/)) {
    const isTitle = line.startsWith('## ');
    const name = isTitle ? line.slice(3) : NAME.exec(line.trimStart())?.[1];
    if (!name) continue;
    open.length = isTitle ? 0 : 1 + line.search(/\S/) / 2;
    open.push(name);
    paths.add(open.join(' > '));
  }
  return paths;
}

export function lostNames(before, after) {
  const kept = pathsIn(after);
  return [...pathsIn(before)].filter((name) => !kept.has(name));
}

/** What is wrong with keeping `saved` as the report of a product whose report is `current`, if anything. */
export function faultOf(saved, current) {
  const lost = lostNames(saved, current);
  if (lost.length > 0) return `The public API has lost:\n${lost.map((name) => `  ${name}`).join('\n')}`;
  if (saved.replaceAll('\r\n', '\n') === current) return undefined;
  return 'The public API differs from docs/api.txt. Run "npm run api", and check in the diff that no type narrowed.';
}
