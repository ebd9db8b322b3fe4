import path from 'node:path';
import { counted } from '@crg/core';
import { clip } from '@crg/reports';
import { answer } from '../answers/records.js';
import { limit, question, required, text, toggle } from './question.js';

const NAMES_SHOWN = 10;

export const wiki = question({
  command: 'wiki',
  tool: 'generate_wiki_tool',
  writes: true,
  description: 'Write a Markdown page for each community, with its routes, hubs and a diagram.',
  params: {
    force: toggle('Also write the pages that would not change'),
    output: text('The folder to write to (default: wiki, beside the index)', {
      isPath: true,
      only: 'cli',
      flags: ['output', 'o'],
    }),
  },
  async run(inquiry, { force = false, output }) {
    const [{ wikiPages }, { ownWikiFolder, writeWiki }] = await Promise.all([
      import('../wiki/pages.js'),
      import('../wiki/write.js'),
    ]);
    const pages = await wikiPages(inquiry);
    const folder =
      output === undefined ? ownWikiFolder(inquiry.root, inquiry.dataDir) : path.resolve(inquiry.root, output);
    const counts = writeWiki(folder, pages, force);
    const written = counts.pages_generated + counts.pages_updated;
    return answer(`${counted(pages.length, 'page')} in ${folder}, ${written} of them written now.`, {
      wiki_dir: folder,
      ...counts,
    });
  },
  text: ({ summary }) => [summary],
});

export const wikiPage = question({
  tool: 'get_wiki_page_tool',
  description:
    'The wiki page of one community, or with the name "index" their list. It is made afresh, and needs no file.',
  params: {
    communityName: required(text("A community's name, or a part of it")),
    maxChars: limit(20000, {}, 'The most characters'),
  },
  async run(inquiry, { communityName, maxChars }) {
    const pages = await (await import('../wiki/pages.js')).wikiPages(inquiry);
    const wanted = communityName.trim().toLowerCase().replace(/\.md$/, '');
    const names = pages.map(({ community }) => community?.name ?? 'index');
    const found =
      pages.find(({ file }, at) => names[at].toLowerCase() === wanted || file === `${wanted}.md`) ??
      pages.find((_, at) => names[at].toLowerCase().includes(wanted));
    if (!found) {
      const summary = `No community is named "${clip(communityName, 80)}". Some are: ${names.slice(0, NAMES_SHOWN).join(', ')}.`;
      return { status: 'not_found' as const, summary };
    }
    const content = found.text();
    return answer(`The page ${found.file}.`, {
      content: clip(content, maxChars),
      total_chars: content.length,
      truncated: content.length > maxChars,
    });
  },
});
