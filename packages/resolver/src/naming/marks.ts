/*
 * Facts have no columns, and two uses of a name may share one expression. To learn what each occurrence of a word
 * means, it is given a numbered mark and the file is parsed again. The marks show which occurrence each name in the
 * facts came from, and without them the facts resolve as the file's own do. The exception is a local variable, which a
 * parser may track by its name: see `strayUses`.
 */
import { type Expression, type FileFacts, isRecord, KIND, nameIn, scopeIn } from '@crg/core';

const MARK = /Zq(\d+)Zq/g;

/** The word stays an identifier, and keeps the case of its first letter. */
export const marked = (word: string, mark: number): string => `${word}Zq${mark}Zq`;

/** The mark of a text that is `name` without it. */
export function markOn(text: string | undefined, name: string): number | undefined {
  const [found] = text?.matchAll(MARK) ?? [];
  return found && text!.replace(MARK, '') === name ? Number(found[1]) : undefined;
}

function withoutMarks<Data>(data: Data): Data {
  if (typeof data === 'string') return data.replace(MARK, '') as Data;
  if (Array.isArray(data)) return data.map(withoutMarks) as Data;
  if (!isRecord(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, withoutMarks(value)])) as Data;
}

/** Each use sees the declarations before it again. */
export function unmarked(facts: FileFacts, name: string): FileFacts {
  const declared = facts.declarations.map((declaration) => markOn(declaration.name, name) ?? Infinity);
  const expressions = facts.expressions.map((expression): Expression => {
    const mark = expression[KIND] === 'name' ? markOn(nameIn(expression), name) : undefined;
    if (expression[KIND] !== 'name' || mark === undefined) return expression;
    return [
      'name',
      name,
      scopeIn(expression),
      Math.max(
        0,
        declared.findLastIndex((other) => other <= mark),
      ) + 1,
    ];
  });
  return withoutMarks({ ...facts, expressions });
}
