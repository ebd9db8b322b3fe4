import { asName, blank, conditionalsRepair, type Repair } from '@crg/tree-sitter';

/** Valid C# that the grammar lacks. */
export const repairs: Repair[] = [
  conditionalsRepair,
  // The compiler only warns of a pragma that it does not know.
  [/^[ \t]*#[ \t]*pragma\b.*/gm, blank],
  [/\ballows\s+ref\s+struct\b/g, (words) => 'notnull'.padEnd(words.length)],
  // `_` as the variable of a query.
  [/(?<=\bfrom )_(?= in\b)/g, () => 'x'],
  // An array of tuples in a pattern, and a union.
  [/(?<=\bis (?:not )?)\([\w?, ]+\)(?=\[\])/g, asName],
  [/\bunion \w+\([^()]*\)(?=\s*[;{])/g, (head) => `class${head.slice(5).replace(/\(.*/s, blank)}`],
  // A type's closing semicolon, after a space.
  [/(?<=^[ \t]*\}[ \t]+);/gm, blank],
  // A pointer's target that is more than a name, and a call that gives a reference, where they are assigned.
  [/(?<=(?:[;{}=(,]|\breturn)\s*)\*+(?=\w+(?:\+\+|--)|--|\+\+|\()/g, blank],
  [/(?<=[;{}]\s*\**\s*)\(\w+ ?\*+\)(?=\w+ [-+|&]?= )|(?<=[;{}]\s*\**\s*\w+)(?:\+\+|--)(?= [-+|&]?= )/g, blank],
  [/ [-+|&?]{0,2}= (?<=[\w>]\((?:[^()\n]|\([^()\n]*\))*\) [-+|&?]{0,2}= )/g, (sign) => `._${sign.trim()}`],
];

/** The grammar may take a variable named `async` for the keyword, also inside a string, which repairs do not see. */
export const disguise = (text: string): string => text.replace(/\basync(?=\s*[,;)\]}?.:=&|])/g, asName);
