import { asName, blank, type Repair } from '@crg/tree-sitter';

/** Valid PHP that the grammar lacks. */
export const repairs: Repair[] = [
  [/\(void\)/gi, blank],
  // A template's XML declaration is text.
  [/<\?(?=xml[\s-])/g, blank],
  // These are functions too.
  [/(?<![\w$>:])(?:clone|exit|die)(?=\()/gi, asName],
  [/\bclone(?=\s+\$\w+\s*(?:\?\?)?=(?![=>]))/gi, blank],
  // The placeholders of a partial application.
  [/\?(?=\s*[,)])(?<=[(,:]\s*\?)/g, () => '0'],
  [/, \.\.\.(?=\))/g, () => ',..._'],
  // What a promoted property may have besides one visibility.
  [/\b(?:public|protected|private)\(set\)(?=[^;{}()]*\$\w+\s*[,)={])/gi, (words) => words.replace(/\(.*/, blank)],
  [/\b(?:final|public|protected)(?=\s+(?:public|protected|private)\b(?![^$;]*\b(?:function|const)\b))/gi, blank],
  [/(?<=[(,]\s*)readonly(?=\s+(?!public|protected|private)[?\w\\])/gi, (word) => 'public'.padEnd(word.length)],
  // A keyword as the name of a typed constant or of an argument.
  [/\b\w+(?=\s*=)(?<=\bconst\s+(?:[?\w\\|]+\s+)?\w+)/gi, asName],
  [/(?<=[(,]\s*)[a-z]+(?=:\s)/gi, asName],
];

const HEREDOC = /<<< *(['"]?)(\w+)\1\n(?:[^]*?\n)??[ \t]*\2\b\]?/g;

/** The grammar sees comments in a heredoc, and lets none end an array. That one becomes a text in quotes. */
function disguiseHeredoc(heredoc: string, written: string): string {
  if (!heredoc.endsWith(']')) return heredoc.replaceAll('/*', '/_');
  const quote = written || '"';
  return `${quote}${heredoc.slice(1, -2).replace(/['"\\]/g, '_')}${quote}]`;
}

/** In a text, the grammar takes a property named `class` for the keyword. */
export const disguise = (text: string): string =>
  text.replace(/->class\b/g, '->_____').replace(HEREDOC, disguiseHeredoc);
