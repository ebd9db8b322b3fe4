import { code, codeBlock, prose } from '../output/markdown.js';
import { printable } from '../output/text.js';

/** How a format spells the parts of a packet. */
export interface Style {
  code(text: string): string;
  prose(text: string): string;
  title(text: string): string;
  item(text: string, depth?: number): string;
  commands(commands: readonly string[]): string[];
}

export const TEXT: Style = {
  code: printable,
  prose: printable,
  title: (text) => `${text}:`,
  item: (text, depth = 1) => `${'  '.repeat(depth)}${text}`,
  commands: (commands) => commands.map((command) => `  $ ${printable(command)}`),
};

export const MARKDOWN: Style = {
  code,
  prose,
  title: (text) => `### ${text}`,
  item: (text, depth = 1) => `${'  '.repeat(depth - 1)}- ${text}`,
  commands: (commands) => (commands.length > 0 ? ['', ...codeBlock('sh', commands)] : []),
};
