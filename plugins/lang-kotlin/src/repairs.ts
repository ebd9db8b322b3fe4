import { asName, blank, type Repair } from '@crg/tree-sitter';

const MODIFIERS =
  'abstract actual annotation companion const data enum expect external final infix inline inner internal open operator' +
  ' override private protected public sealed value vararg';

/** Valid Kotlin that the grammar lacks. */
export const repairs: Repair[] = [
  // A modifier is an ordinary name wherever no declaration follows it.
  [new RegExp(String.raw`\b(?:${MODIFIERS.replaceAll(' ', '|')})(?=[ \t]*[-+*/=.?!:,)[]|\(|\s*\})`, 'g'), asName],
  // `suspend` says nothing about a call's target, and the grammar mistakes it both as a modifier and as a name.
  [/\bsuspend(?= +(?!else\b|as\b|in\b|is\b)[\w(@]|\([^()]*\) *->)/g, blank],
  [/\bsuspend\b/g, asName],
  [/\bdynamic\b(?<!(?::|\bas\??|<)\s*dynamic)/g, asName],
  // A statement after a property is no accessor if it has arguments, and no `in` operator if its name only starts like
  // one.
  [/\b(?:get(?=\(\s*[^\s)]| *\{)|set(?= *[-+|]?=)|set(?=\((?!\w+(?::[^()]*)?\)\s*[{=]))|in(?=[\d_]))/g, asName],
  [/; *(?=(?:(?:private|protected|internal) +)?[gs]et\b)/g, blank],
  [/@\w+(?:\((?:[^()]|\([^()]*\))*\))?(?=\s+(?:(?:private|internal) )?[gs]et(?:\(|$))/gm, blank],
  // A setter without a body, after a property whose value is a lambda.
  [/(?<=^[ \t]+)set$/gm, blank],
  // The grammar sees no end of a declaration where a block comment follows it.
  [/(?<=[\w)\]}"])\n(?=\n[ \t]{3,}\n\s*(?:@|\w+[ (])(?![gs]et\b|constructor\b))/g, () => ';'],
  // Context parameters, of a declaration or of a function type.
  [
    /(?<=^[ \t]*)context\(.*\)(?=\s+(?:@|\w+ ))|(?<=[:<(,=]\s*(?:suspend )?)context\([^()]*\)(?=\s+(?:suspend\s+)?[\w.<>]*\()/gm,
    blank,
  ],
  // The guard of a branch of `when`.
  [/ if\b(?<=^\s*(?:!?is [\w.<>*]+|[\w.]+) if)(?<!\b(?:else|return) if)(?=.*->)/gm, (word) => ','.padEnd(word.length)],
  [/(?<=^\s*)else if(?= [^(\n].*->)/gm, blank],
  // An explicit backing field, whose initialiser becomes the property's.
  [/(?<=\bva[lr] [^=\n]+\n\s*)field(?:\s*:[^=\n]+)?(?=\s*=)/g, blank],
  [/^@file:.*/gm, (line) => (/[([,]\s*$/.test(line) ? line : blank(line))],
  [/(?<=@)all:/g, (target) => 'get:'.padEnd(target.length)],
  // Destructuring by name and by position.
  [/(?<=\bva[lr] )\[[\w, ]+\]/g, (list) => `(${list.slice(1, -1)})`],
  [/(?<=^\s*)\(va[lr] [^()\n]*\)(?= =)/gm, (list) => `val (${list.slice(5).replace(/\bva[lr] |= \w+/g, blank)}`],
  // A reference with a nullable type, and one that starts a statement.
  [/\?(?=::)|(?<=\}\n\s*)::/g, blank],
  // A comma after the last type argument, and an empty array in an annotation.
  [/,(?=\s*>)/g, blank],
  [/(?<== )\[\]/g, asName],
  // Brackets around a callee's name, which read as a function type.
  [/(?<=\{ )\(\w+\)(?=\()/g, (callee) => ` ${callee.slice(1, -1)} `],
  // The grammar wants a line end after the last member of a class or of an enum's entry.
  [/\b(?:class|interface|object|override(?<=\{ override))\b.*/g, (line) => line.replaceAll(' }', '\n}')],
];
