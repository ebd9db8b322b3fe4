import { posix } from 'node:path';
import { ancestorsOf, type Project, type PublicApi } from '@crg/core';
import { iniTextOf, settingsOf } from './manifests.js';
import { rootsOfProject } from './modules.js';

const NEVER_PUBLISHED = /Private ::|^\s*package(-mode)?\s*=\s*false/m;
/** What lies beside a distribution's packages, and is left out of it. */
const NOT_SHIPPED = /^(docs?|examples?|scripts|tools|benchmarks?|tests?|setup|conftest|noxfile)$/;

const isInit = (path: string): boolean => /(^|\/)__init__\.pyi?$/.test(path);
const normalised = (name: string): string => name.toLowerCase().replace(/[-.]/g, '_');

function distributionIn(folder: string, project: Project): string | undefined {
  const script = project.read(posix.join(folder, 'setup.py'));
  return (
    settingsOf(folder, ['project.name', 'tool.poetry.name', 'tool.flit.metadata.module'], project)[0] ??
    /^\[metadata\][^]*?^name\s*=\s*(\S+)/m.exec(iniTextOf(folder, project))?.[1] ??
    (script && (/\bname\s*=\s*["']([\w.-]+)/.exec(script)?.[1] ?? ''))
  );
}

export const publicApi: PublicApi = {
  manifest: /^(pyproject\.toml|setup\.py|setup\.cfg)$/,
  entries({ path }, manifest, project) {
    const folder = posix.dirname(manifest.path);
    const distribution = distributionIn(folder, project);
    if (distribution === undefined || NEVER_PUBLISHED.test(manifest.text)) return {};
    const [root] = rootsOfProject(folder, project)
      .filter((one) => one === '.' || path.startsWith(`${one}/`))
      .filter((one) => one === folder || !project.has(`${one}/__init__.py`))
      .sort((a, b) => b.length - a.length);
    const partsOf = (file: string): string[] =>
      posix.relative(root, file.replace(/(\/__init__)?\.pyi?$/, '')).split('/');
    const [top] = partsOf(path);
    const isPackage = project.has(posix.join(root, top, '__init__.py'));
    if (NOT_SHIPPED.test(top) || !(isPackage || root !== folder || normalised(distribution).startsWith(top))) return {};
    const files = [...ancestorsOf(path).map((one) => posix.join(one, '__init__.py')), path];
    return Object.fromEntries(
      files
        .filter((file) => project.has(file) && partsOf(file).every((part) => /^\p{L}[\p{L}\w]*$/u.test(part)))
        .map((file) => [partsOf(file).join('.'), file]),
    );
  },
  isPublic: ({ name, kind, parent }, path) =>
    kind === 'import'
      ? isInit(path) && !name.startsWith('_')
      : !name.startsWith('_') || (parent > 0 && /^__\w+__$/.test(name) && kind === 'function'),
  offersWildcards: isInit,
  namesArguments: true,
};
