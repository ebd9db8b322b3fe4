import { posix } from 'node:path';
import { ancestorsOf, type Framework, type Wires } from '@crg/core';
import { parseToml, tableIn, valuesIn, versionIn, type Table } from './formats.js';
import { JVM } from './jvm.js';
import { lockfile, manifest, type Declared } from './manifest.js';

const COORDINATES = /^\s*(\w+)[\s(]*(?:(?:enforcedP|p)latform[\s(]*)?["']([\w.-]+:[\w.-]+)(?::([^"'\s]+))?["']/gm;
const NAMED_PARTS =
  /^\s*(\w+)[\s(]*group\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+)["'](?:,\s*version\s*[:=]\s*["']?([^"'\s)]+))?/gm;
const PLUGIN = /^\s*id[\s(]*["']([\w.-]+)["'][\s).]*version[\s(]*["']([^"']+)["']/gm;
const FOR_TOOLS = /test|^(checkstyle|errorprone|pmd|spotbugs\w*|detekt\w*|ktlint\w*|jacoco\w*|developmentOnly)$/i;
const PROPERTIES = 'gradle.properties';

/** Gradle knows a plugin by this artifact. */
const pluginName = (id: string): string => `${id}:${id}.gradle.plugin`;

/** A build script is read for the forms that declare a dependency, and never run. */
function script(written: string, { file, project }: Wires): Declared[] {
  const text = written.replace(/^\s*\/\/.*|^\s*\/\*[^]*?\*\//gm, '');
  const sources = [text, ...ancestorsOf(file).map((folder) => project.read(posix.join(folder, PROPERTIES)) ?? '')].join(
    '\n',
  );
  const filled = (version: string): string =>
    version.replace(
      /\$\{?(?:\w+\.)*(\w+)\}?/g,
      (whole, name: string) => new RegExp(`\\b${name}\\s*=\\s*["']?([\\w.+-]+)`).exec(sources)?.[1] ?? whole,
    );
  const plugins = [...text.matchAll(PLUGIN)].map(([, id, version]) => ({
    name: pluginName(id),
    spelling: id,
    version: filled(version),
  }));
  const declared = (configuration: string, name: string, version?: string): Declared => {
    const platform = plugins.find(({ spelling }) => name.startsWith(spelling));
    const given = platform ? `as in ${platform.spelling} ${platform.version}` : '*';
    return {
      name,
      spelling: name.split(':')[1],
      version: version ? filled(version) : given,
      isDevelopment: FOR_TOOLS.test(configuration) || undefined,
    };
  };
  const libraries = [
    ...[...text.matchAll(COORDINATES)].flatMap(([, configuration, name, version]) =>
      configuration === 'option' ? [] : declared(configuration, name, version),
    ),
    ...[...text.matchAll(NAMED_PARTS)].map(([, configuration, group, name, version]) =>
      declared(configuration, `${group}:${name}`, version),
    ),
  ];
  // A plugin only serves the build, unless it sets the versions of libraries.
  const isTool = (id: string): boolean => !libraries.some(({ version }) => version.startsWith(`as in ${id} `));
  return [...plugins.map((one) => ({ ...one, isDevelopment: isTool(one.spelling) || undefined })), ...libraries];
}

function catalog(table: Table): Declared[] {
  const versionOf = (version: unknown): string => {
    const { ref } = tableIn(version);
    return version === undefined ? '*' : versionIn(typeof ref === 'string' ? tableIn(table, 'versions')[ref] : version);
  };
  const libraries = valuesIn(table, 'libraries').map((entry) => {
    const { module, group, name, version } = tableIn(entry);
    const parts = String(typeof entry === 'string' ? entry : (module ?? `${group}:${name}`)).split(':');
    return { name: `${parts[0]}:${parts[1]}`, spelling: parts[1], version: versionOf(parts[2] ?? version) };
  });
  const plugins = valuesIn(table, 'plugins').map((entry) => {
    const [id, version = tableIn(entry).version] = String(tableIn(entry).id ?? entry).split(':');
    return { name: pluginName(id), spelling: id, version: versionOf(version) };
  });
  return [...libraries, ...plugins];
}

export const gradle: Framework = {
  id: 'gradle',
  files: [
    manifest(JVM, /(^|\/)build\.gradle(\.kts)?$/, (text) => (wires) => script(text, wires)),
    manifest(JVM, /\.versions\.toml$/, async (text) => catalog(await parseToml(text))),
    // It declares nothing, and scripts take versions from it.
    manifest(JVM, /(^|\/)gradle\.properties$/, () => []),
  ],
  lockfiles: [
    lockfile(JVM, /(^|\/)gradle\.lockfile$/, (text) =>
      [...text.matchAll(/^([\w.-]+:[\w.-]+):([^=\s]+)=/gm)].map(([, name, version]) => ({ name, version })),
    ),
  ],
};
