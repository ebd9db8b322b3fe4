import { posix } from 'node:path';
import { ancestorsOf, type Project } from '@crg/core';
import { iniTextOf, settingsOf } from './manifests.js';
import { resolveModule } from './modules.js';

const PLUGIN_LIST = /^pytest_plugins\s*(?::[^=\n]*)?\+?=\s*(\[[^\]]*\]|\([^)]*\)|.*)/gm;
const ENTRY_POINTS = ['project.entry-points.pytest11.*', 'tool.poetry.plugins.pytest11.*'];

/** The modules that a folder loads as plugins: by `pytest_plugins`, by `-p`, and as entry points. */
function pluginsOf(folder: string, project: Project): string[] {
  const conftest = project.read(posix.join(folder, 'conftest.py'))?.replace(/#.*/g, '') ?? '';
  const options = settingsOf(folder, ['tool.pytest.ini_options.addopts', 'tool.pytest.addopts'], project);
  return [
    ...[...conftest.matchAll(PLUGIN_LIST)].flatMap(([, list]) => list.match(/(?<=["'])[\w.]+(?=["'])/g) ?? []),
    ...([...options, iniTextOf(folder, project)].join(' ').match(/(?<=(?:^|\s)-p\s+)[\w.]+/g) ?? []),
    ...settingsOf(folder, ENTRY_POINTS, project),
  ];
}

/** The files whose fixtures serve a test: each conftest.py above it, and then the plugins. */
export function injectionSources(path: string, project: Project): string[] {
  return project.cached(`python fixtures ${posix.dirname(path)}`, () => {
    const conftests = ancestorsOf(path).map((folder) => posix.join(folder, 'conftest.py'));
    const plugins = conftests.flatMap((conftest) =>
      pluginsOf(posix.dirname(conftest), project).map((name) => resolveModule(name, conftest, project)),
    );
    return [
      ...conftests.filter((file) => project.has(file)),
      ...plugins.flatMap((target) => (target && 'file' in target ? target.file : [])),
    ];
  });
}
