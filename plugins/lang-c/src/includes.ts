import { posix } from 'node:path';
import { ancestorsOf, type ModuleTarget, type Project } from '@crg/core';

/** The name under which a file declares what it includes. */
export const INCLUDE = '#include';

/**
 * The include path is known only to the build, so this tries where projects keep headers, and then the one file whose
 * path ends as written. A specifier keeps its opening `"` or `<`.
 */
export function resolveInclude(specifier: string, from: string, project: Project): ModuleTarget | undefined {
  const [isQuoted, written] = [specifier.startsWith('"'), specifier.slice(1)];
  // A bare <name.h> beside the source is more likely the system's than the project's.
  const isLocal = isQuoted || written.includes('/');
  const folders = ancestorsOf(from).flatMap((folder) =>
    (isLocal ? ['', 'include', 'src'] : ['include']).map((sub) => posix.join(folder, sub)),
  );
  const near = folders.map((folder) => posix.join(folder, written)).find((path) => project.has(path));
  if (near || !isLocal) return near ? { file: near } : undefined;
  const namesakes = project.filesNamed(posix.basename(written)).filter((path) => path.endsWith(`/${written}`));
  return namesakes.length === 1 ? { file: namesakes[0] } : undefined;
}
