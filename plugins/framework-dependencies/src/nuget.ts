import type { Framework } from '@crg/core';
import type { XmlElement } from '@rgrove/parse-xml';
import { elementsIn, entriesIn, keysIn, parseJson, tableIn, textAt, valuesIn, xmlParser } from './formats.js';
import { lockfile, manifest, type Declared, type Ecosystem } from './manifest.js';

const WEB_SDK = 'Microsoft.NET.Sdk.Web';

/** A package's types lie under its name, or under a start of that which is more than a platform's. */
const NUGET: Ecosystem = {
  family: 'csharp',
  importsOf(name) {
    if (name === WEB_SDK) return ['Microsoft.AspNetCore.', 'Microsoft.Extensions.'];
    const parts = name.split('.');
    const least = Math.min(/^(Microsoft|System)\./.test(name) ? 3 : 1, parts.length);
    return parts.slice(least - 1).map((_, at) => `${parts.slice(0, least + at).join('.')}.`);
  },
};

/** A reference without a version has it from Directory.Packages.props, which then declares it. */
function declaredIn(root: XmlElement): Declared[] {
  const property = (name: string): string | undefined => textAt(root, 'PropertyGroup', name);
  const items = [
    ...elementsIn(root, 'ItemGroup', '*').filter(({ name }) => /^(Global)?Package(Reference|Version)$/.test(name)),
    ...elementsIn(root, 'package'),
  ];
  const packages = items.flatMap((item) => {
    const { Include, Update, id, Version, VersionOverride, version, PrivateAssets } = item.attributes;
    const [name, written] = [Include ?? Update ?? id, VersionOverride ?? Version ?? version ?? textAt(item, 'Version')];
    const isDevelopment = (PrivateAssets ?? textAt(item, 'PrivateAssets'))?.toLowerCase() === 'all' || undefined;
    return name && written
      ? [
          {
            name,
            isDevelopment,
            version: written.replace(/\$\((\w+)\)/g, (whole, key: string) => property(key) ?? whole),
          },
        ]
      : [];
  });
  const sdk = root.attributes.Sdk;
  return sdk
    ? [
        { name: sdk.split('/')[0], version: property('TargetFramework') ?? property('TargetFrameworks') ?? '*' },
        ...packages,
      ]
    : packages;
}

export const nuget: Framework = {
  id: 'nuget',
  files: [
    manifest(NUGET, /\.csproj$|(^|\/)(Directory\.(Packages|Build)\.props|packages\.config)$/i, async (text) =>
      declaredIn((await xmlParser())(text)),
    ),
  ],
  lockfiles: [
    lockfile(NUGET, /(^|\/)packages\.lock\.json$/, async (text) =>
      valuesIn(await parseJson(text), 'dependencies')
        .flatMap((target) => entriesIn(target))
        .map(([name, entry]) => ({
          name,
          version: String(tableIn(entry).resolved),
          dependencies: keysIn(entry, 'dependencies'),
        })),
    ),
  ],
};
