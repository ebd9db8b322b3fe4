import { sideCodeAt } from '@crg/core';
import type { FileRole, Material } from '@crg/reports';
import type { Change } from '../change/change.js';

/** A migration's name, or its folder's, has a number or hash. That tells it from a framework's code for migrations. */
const MIGRATION = /(^|\/)(migrations?|migrate|alembic|changelog)\/(.*\/)?(v?\d|[\da-f]{8})/i;
const GENERATED_MARK = /^\W+.*(@generated|\bauto-?generated|\bgenerated (by|from|with)\b.*do not (edit|modify))/im;
const HEADER_LENGTH = 400;

export const isMigration = (path: string): boolean => MIGRATION.test(path);

export function fileRoles(change: Change): Material['roleOf'] {
  const roles = new Map<string, FileRole | undefined>();
  const isMarked = (path: string): boolean => GENERATED_MARK.test(change.headText(path)?.slice(0, HEADER_LENGTH) ?? '');
  return (path) => {
    if (!roles.has(path))
      roles.set(
        path,
        isMigration(path) ? 'migration' : (sideCodeAt(path) ?? (isMarked(path) ? 'generated' : undefined)),
      );
    return roles.get(path);
  };
}
