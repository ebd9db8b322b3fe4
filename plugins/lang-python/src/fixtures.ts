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

/** The fixtures of pytest and of its common plugins, which a repository may override. */
const OUTSIDE_FIXTURES = new Set(
  `cache capfd capfdbinary caplog capsys capsysbinary doctest_namespace monkeypatch pytestconfig pytester recwarn request
  subtests testdir tmp_path tmp_path_factory tmpdir tmpdir_factory mocker event_loop event_loop_policy anyio_backend
  db transactional_db client async_client admin_client admin_user rf async_rf settings live_server mailoutbox config
  faker freezer benchmark snapshot page browser context browser_context_args base_url vcr_config vcr_cassette_dir
  celery_app celery_config celery_worker worker_id requests_mock httpx_mock respx_mock aiohttp_client`.split(/\s+/),
);

export const isInjectedFromOutside = (name: string): boolean =>
  OUTSIDE_FIXTURES.has(name) || name.startsWith('django_');
