import type { XmlElement } from '@rgrove/parse-xml';

/** Whether each line that holds code ran. */
export type Lines = Map<number, boolean>;

/** The lines of each file, by its path as the report spells it. */
export class Report extends Map<string, Lines> {
  note(path: string, line: number, hits: number): void {
    if (!Number.isInteger(line) || Number.isNaN(hits)) throw new Error(`a line of ${path} has no number`);
    const lines = this.get(path) ?? this.set(path, new Map()).get(path)!;
    lines.set(line, hits > 0 || lines.get(line) === true);
  }
}

function readLcov(text: string, report: Report): void {
  let path = '';
  for (const [, source, line, hits] of text.matchAll(/^(?:SF:(.*)|DA:([^,]*),([^,\n]*))/gm)) {
    if (source === undefined) report.note(path, Number(line), Number(hits));
    else path = source;
  }
}

/** A block that spans more lines than this is no block of a source file. */
const MAX_BLOCK_LINES = 100_000;

function readGoProfile(text: string, report: Report): void {
  for (const [, path, first, last, statements, hits] of text.matchAll(/^(.+):(\d+)\.\d+,(\d+)\.\d+ (\d+) (\d+)$/gm)) {
    if (Number(last) - Number(first) > MAX_BLOCK_LINES) throw new Error(`a block of ${path} is too long`);
    for (let line = Number(first); statements !== '0' && line <= Number(last); line++)
      report.note(path, line, Number(hits));
  }
}

const childrenOf = (parent: XmlElement): XmlElement[] => parent.children.filter((child) => 'attributes' in child);
const within = (parent: XmlElement, name: string): XmlElement[] =>
  childrenOf(parent).flatMap((child) => (child.name === name ? child : within(child, name)));

function readCobertura(root: XmlElement, report: Report): void {
  const sources = within(root, 'source');
  for (const type of within(root, 'class')) {
    const path = `${sources.length === 1 ? `${sources[0].text.trim()}/` : ''}${type.attributes.filename}`;
    for (const { attributes } of within(type, 'line'))
      report.note(path, Number(attributes.number), Number(attributes.hits));
  }
}

function readJacoco(root: XmlElement, report: Report): void {
  for (const folder of within(root, 'package')) {
    for (const file of within(folder, 'sourcefile')) {
      const path = `${folder.attributes.name}/${file.attributes.name}`;
      for (const { attributes } of within(file, 'line'))
        report.note(path, Number(attributes.nr), Number(attributes.ci));
    }
  }
}

/** Throws for a text that is in none of the formats. */
export async function parseReport(text: string): Promise<Report> {
  const report = new Report();
  if (text.startsWith('mode:')) readGoProfile(text, report);
  else if (text.startsWith('<')) {
    const root = (await import('./xml.js')).parseXml(text).root!;
    (root.name === 'report' ? readJacoco : readCobertura)(root, report);
  } else readLcov(text, report);
  if (report.size === 0) throw new Error('it has no lines as lcov, Cobertura, JaCoCo or Go write them');
  return report;
}
