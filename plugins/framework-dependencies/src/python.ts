import type { Framework, LockedPackage } from '@crg/core';
import { entriesIn, parseJson, parseToml, tableIn, textsIn, valuesIn, versionIn, type Table } from './formats.js';
import { lockfile, manifest, offer, type Declared, type Ecosystem } from './manifest.js';

/** Well-known distributions whose modules cannot be told from their names. */
const MODULES: Record<string, string> = {
  attrs: 'attr',
  beautifulsoup4: 'bs4',
  'django-filter': 'django_filters',
  djangorestframework: 'rest_framework',
  'djangorestframework-simplejwt': 'rest_framework_simplejwt',
  grpcio: 'grpc',
  mysqlclient: 'MySQLdb',
  'opencv-python': 'cv2',
  pillow: 'PIL',
  protobuf: 'google.protobuf',
  pycryptodome: 'Crypto',
  pymongo: 'bson',
  'scikit-image': 'skimage',
  'scikit-learn': 'sklearn',
  setuptools: 'pkg_resources',
};

const PYTHON: Ecosystem = {
  family: 'python',
  importsOf(name) {
    const short = name.replace(/^(python|django)-|^py(?=\w{3})|-(python|binary|headless|py)$/g, '');
    const modules = [
      name.replaceAll('-', '_'),
      name.replaceAll('-', '.'),
      short.replaceAll('-', '_'),
      short.replaceAll('-', ''),
    ];
    return [...new Set([...modules, ...(Object.hasOwn(MODULES, name) ? [MODULES[name]] : [])])].map(
      (module) => `${module}.`,
    );
  },
};

const DEVELOPMENT = /dev|test|lint|doc|typ/i;
const normalised = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

/** Lines such as `name[extra] >=1.2 ; marker`. Options, paths and bare URLs name no package. */
function requirements(lines: readonly string[], isDevelopment?: boolean): Declared[] {
  return lines.flatMap((line) => {
    const [, spelling, version] =
      /^\s*([a-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*((?:[<>=!~@(][^;]*?)?)\s*(?:;.*|\s--.*|\s#.*|\\)?$/i.exec(line) ?? [];
    return spelling
      ? [
          {
            name: normalised(spelling),
            spelling,
            version: version.replaceAll(' ', '') || '*',
            isDevelopment: isDevelopment || undefined,
          },
        ]
      : [];
  });
}

const keyed = (table: unknown, isDevelopment?: boolean): Declared[] =>
  entriesIn(table)
    .filter(([name]) => name !== 'python')
    .map(([spelling, spec]) => ({ name: normalised(spelling), spelling, version: versionIn(spec), isDevelopment }));

function pyproject(table: Table): Declared[] {
  const poetry = tableIn(table, 'tool', 'poetry');
  const groups = [
    ...valuesIn(table, 'dependency-groups'),
    tableIn(table, 'tool', 'uv', 'dev-dependencies'),
    ...valuesIn(table, 'tool', 'pdm', 'dev-dependencies'),
  ];
  return [
    ...requirements(textsIn(table, 'project', 'dependencies')),
    ...entriesIn(table, 'project', 'optional-dependencies').flatMap(([extra, list]) =>
      requirements(textsIn(list), DEVELOPMENT.test(extra)),
    ),
    ...groups.flatMap((list) => requirements(textsIn(list), true)),
    ...keyed(poetry.dependencies),
    ...[poetry['dev-dependencies'], ...valuesIn(poetry, 'group').map((group) => tableIn(group).dependencies)].flatMap(
      (group) => keyed(group, true),
    ),
  ];
}

/** uv lists what a package pulls in as tables, PDM as requirements, and Poetry by key. */
function pulledIn(listed: unknown): string[] {
  if (!Array.isArray(listed)) return keyed(listed).map(({ name }) => name);
  return requirements(listed.map((one) => String(tableIn(one).name ?? one))).map(({ name }) => name);
}

const tomlLock = async (text: string): Promise<LockedPackage[]> =>
  valuesIn(await parseToml(text), 'package').map((entry) => {
    const { name, version, dependencies } = tableIn(entry);
    return {
      name: normalised(String(name)),
      version: String(version),
      dependencies: [dependencies, ...valuesIn(entry, 'optional-dependencies')].flatMap(pulledIn),
    };
  });

export const python: Framework = {
  id: 'python-packages',
  families: ['python'],
  calls: {
    '{setuptools,distutils.core}.setup'(call, w) {
      for (const declared of requirements(call.arg('install_requires').items.flatMap(({ text }) => text ?? [])))
        offer(PYTHON, declared, w);
    },
  },
  files: [
    manifest(PYTHON, /(^|\/)([\w.-]*requirements[\w.-]*|requirements\/[\w.-]+)\.(txt|in)$/i, (text, path) =>
      requirements(text.split('\n'), DEVELOPMENT.test(path.replace(/.*\//, ''))),
    ),
    manifest(PYTHON, /(^|\/)pyproject\.toml$/, async (text) => pyproject(await parseToml(text))),
    manifest(PYTHON, /(^|\/)setup\.cfg$/, (text) =>
      requirements(/^install_requires\s*[=:](.*(?:\n[ \t].*|\n$)*)/m.exec(text)?.[1].split('\n') ?? []),
    ),
    manifest(PYTHON, /(^|\/)Pipfile$/, async (text) => {
      const table = await parseToml(text);
      return [...keyed(table.packages), ...keyed(table['dev-packages'], true)];
    }),
  ],
  lockfiles: [
    lockfile(PYTHON, /(^|\/)(uv|poetry|pdm)\.lock$/, tomlLock),
    lockfile(PYTHON, /(^|\/)Pipfile\.lock$/, async (text) => {
      const lock = await parseJson(text);
      return [...keyed(lock.default), ...keyed(lock.develop)];
    }),
  ],
};
