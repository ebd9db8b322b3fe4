import { appendTo, byQualifiedName } from '@crg/core';
import { isSideCode, type Material, type ReadingItem } from '@crg/reports';
import { possibleCallersOf } from '../impact/possible-callers.js';
import type { ChangeAssessment } from '../risk/assessment.js';
import { smallEdit } from './repeated-edits.js';

type Scored = ChangeAssessment['scored'][number];

/** More than this many say nothing of where to look. */
const FEW_POSSIBLE_CALLERS = 3;

/** Symbols with one key are read as one item. */
interface Fold extends Pick<ReadingItem, 'likeness' | 'edit'> {
  key: string;
}

function foldOf({ symbol, record }: Scored, { change, textsOf }: ChangeAssessment, roleOf: Material['roleOf']): Fold {
  const { file_path: path, qualified_name: name } = record;
  const role = roleOf(path);
  if (role === 'migration') return { key: `file ${path}`, likeness: 'in this migration' };
  if (role) return { key: role, likeness: 'of this kind' };
  if (record.change === 'deleted' && change.headText(path) === undefined)
    return { key: `file ${path}`, likeness: 'deleted with this file' };
  const edit = symbol.pair?.before && symbol.pair.after ? smallEdit(textsOf(symbol)) : undefined;
  return { key: edit ? `edit ${edit.key}` : `symbol ${name}`, likeness: 'with the same edit', edit: edit?.words };
}

/** The changed production symbols by priority, with the product's own code first, and what is alike as one item. */
export function readingOrder(assessment: ChangeAssessment, roleOf: Material['roleOf']): ReadingItem[] {
  const production = new Set(assessment.production);
  const isSide = ({ record }: Scored): number => Number(isSideCode(roleOf(record.file_path)));
  const ranked = assessment.scored
    .filter(({ record }) => production.has(record))
    .sort(
      (a, b) => isSide(a) - isSide(b) || b.record.priority - a.record.priority || byQualifiedName(a.record, b.record),
    );
  const groups = new Map<string, (Scored & Fold)[]>();
  for (const scored of ranked) {
    const fold = foldOf(scored, assessment, roleOf);
    appendTo(groups, fold.key, { ...scored, ...fold });
  }
  return [...groups.values()].map(([{ symbol, record, likeness, edit }, ...others]) => ({
    lead: record,
    role: roleOf(record.file_path),
    others: others.map((other) => other.record),
    likeness,
    edit,
    possibleCallers() {
      const possible = possibleCallersOf(symbol.graph, symbol.node);
      return possible.length <= FEW_POSSIBLE_CALLERS ? possible.sort(byQualifiedName) : [];
    },
  }));
}
