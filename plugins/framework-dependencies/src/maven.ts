import { posix } from 'node:path';
import type { Framework, Wires } from '@crg/core';
import type { XmlElement } from '@rgrove/parse-xml';
import { elementsIn, textAt, xmlParser } from './formats.js';
import { JVM } from './jvm.js';
import { manifest, type Declared } from './manifest.js';

const MAX_PARENTS = 10;

/** A pom, then those of the repository that it inherits from. */
function lineageOf(pom: XmlElement, { file, project }: Wires, parse: (text: string) => XmlElement): XmlElement[] {
  const lineage = [pom];
  for (let path = file; lineage.length < MAX_PARENTS;) {
    const [parent] = elementsIn(lineage.at(-1)!, 'parent');
    const relative = parent && (textAt(parent, 'relativePath') ?? '..');
    if (!relative) break;
    path = posix.join(path, '..', relative.replace(/\/?(pom\.xml)?$/, '/pom.xml'));
    const text = project.read(path);
    const next = text === undefined ? undefined : parse(text);
    if (!next || textAt(next, 'artifactId') !== textAt(parent, 'artifactId')) break;
    lineage.push(next);
  }
  return lineage;
}

function declaredIn(lineage: readonly XmlElement[]): Declared[] {
  const [pom] = lineage;
  const inherited = (...names: string[]): XmlElement[] => lineage.flatMap((one) => elementsIn(one, ...names));
  const property = (name: string): string | undefined =>
    (name.startsWith('project.')
      ? inherited(...name.split('.').slice(1))
      : inherited('properties', name))[0]?.text.trim();
  const filled = (text: string, depth = 0): string =>
    text.replace(/\$\{([^}]+)\}/g, (whole, name: string) =>
      depth < MAX_PARENTS ? filled(property(name) ?? whole, depth + 1) : whole,
    );
  const nameOf = (element: XmlElement): string =>
    filled(`${textAt(element, 'groupId')}:${textAt(element, 'artifactId')}`);
  const managed = inherited('dependencyManagement', 'dependencies', 'dependency');
  const outsideParent = elementsIn(lineage.at(-1)!, 'parent');
  const platforms = [...managed.filter((one) => textAt(one, 'scope') === 'import'), ...outsideParent];

  /** Without a version of its own, it has the one that a platform from outside gives it. */
  function versionOf(element: XmlElement): string {
    const own = [element, ...managed.filter((one) => nameOf(one) === nameOf(element))]
      .map((one) => textAt(one, 'version'))
      .find(Boolean);
    const near = platforms.filter((one) => nameOf(element).startsWith(`${textAt(one, 'groupId')}`));
    const given = (near.length > 0 ? near : platforms).map(
      (one) => `${textAt(one, 'artifactId')} ${textAt(one, 'version')}`,
    );
    return filled(own ?? (given.length > 0 ? `as in ${given.join(', ')}` : '*'));
  }

  const listed = [[], ['profiles', 'profile'], ['dependencyManagement']].flatMap((at) =>
    elementsIn(pom, ...at, 'dependencies', 'dependency'),
  );
  const isOwn = (element: XmlElement): boolean =>
    /^\$\{(project\.version|revision)\}$/.test(textAt(element, 'version') ?? '');
  return [...(lineage.length === 1 ? outsideParent : []), ...listed.filter((element) => !isOwn(element))].map(
    (element) => ({
      name: nameOf(element),
      spelling: textAt(element, 'artifactId'),
      version: versionOf(element),
      isDevelopment: textAt(element, 'scope') === 'test' || undefined,
    }),
  );
}

export const maven: Framework = {
  id: 'maven',
  files: [
    manifest(JVM, /(^|\/)pom\.xml$/, async (text) => {
      const parse = await xmlParser();
      const pom = parse(text);
      return (wires) => declaredIn(lineageOf(pom, wires, parse));
    }),
  ],
};
