import { posix } from 'node:path';
import type { Project } from '@crg/core';
import { parse } from 'smol-toml';

const INI_FILES = ['setup.cfg', 'pytest.ini', 'tox.ini'];
export const PROJECT_FILES = ['pyproject.toml', ...INI_FILES];

function parsed(text: string | undefined): unknown {
  try {
    return text && parse(text);
  } catch {
    // The readers of its dependencies and entry points name the fault.
    return undefined;
  }
}

/** What a table holds at a dotted path, where `*` is any key or item. */
function at(value: unknown, [key, ...rest]: readonly string[]): unknown[] {
  if (key === undefined) return value === undefined ? [] : [value].flat();
  if (!value || typeof value !== 'object') return [];
  const inner: unknown[] = key === '*' ? Object.values(value) : [(value as Record<string, unknown>)[key]];
  return inner.flatMap((one) => at(one, rest));
}

/** The texts at these paths of a folder's pyproject.toml. */
export function settingsOf(folder: string, paths: readonly string[], project: Project): string[] {
  const file = posix.join(folder, 'pyproject.toml');
  const manifest = project.cached(`python manifest ${file}`, () => parsed(project.read(file)));
  return paths.flatMap((path) => at(manifest, path.split('.'))).filter((value) => typeof value === 'string');
}

export const iniTextOf = (folder: string, project: Project): string =>
  INI_FILES.map((name) => project.read(posix.join(folder, name)) ?? '').join('\n');

const HATCH = ['tool.hatch.build', 'tool.hatch.build.targets.wheel'];
const SOURCE_FOLDERS = [
  'tool.setuptools.packages.find.where',
  'tool.setuptools.package-dir.',
  'tool.pytest.ini_options.pythonpath',
  'tool.pytest.pythonpath',
  'tool.poetry.packages.*.from',
  'tool.maturin.python-source',
  'tool.pdm.build.package-dir',
  'tool.uv.build-backend.module-root',
  ...HATCH.map((table) => `${table}.sources`),
];
const PACKAGE_FOLDERS = [
  'tool.setuptools.package-dir.*',
  'tool.scikit-build.wheel.packages',
  ...HATCH.map((table) => `${table}.packages`),
];

/** The folders that a project's build or pytest settings add to the path, from its own. */
export const sourceFoldersOf = (folder: string, project: Project): string[] =>
  project.cached(`python source folders ${folder}`, () => readSourceFolders(folder, project));

function readSourceFolders(folder: string, project: Project): string[] {
  const listed = [
    ...iniTextOf(folder, project).matchAll(/^\s*(?:where|pythonpath|package[-_]dir)\s*=(.*(?:\n[ \t]+.*)*)/gm),
  ].flatMap(([, value]) => value.replace(/#.*/g, '').match(/[\w./-]+/g) ?? []);
  const script = project.read(posix.join(folder, 'setup.py')) ?? '';
  return [
    ...listed,
    ...settingsOf(folder, SOURCE_FOLDERS, project).flatMap((folders) => folders.split(' ')),
    ...settingsOf(folder, PACKAGE_FOLDERS, project).map((one) => posix.dirname(one)),
    ...(/\bpackage_dir\s*=\s*\{\s*["']{2}\s*:\s*["']([\w./-]+)/.exec(script)?.slice(1) ?? []),
  ];
}
