import { posix } from 'node:path';
import { ancestorsOf, type Project } from '@crg/core';

const SHARED_FILES = ['Directory.Build.props', 'Directory.Build.targets'];
/** A comment matches only so that it is passed over. */
const USING = /<!--[^]*?-->|<Using\s+Include="([\w.;]+)"(?![^>]*\b(?:Alias|Static)=)/g;

const IMPLICIT = /<ImplicitUsings>\s*(enable|true)\b/i;
const HOSTED = ['Configuration', 'DependencyInjection', 'Hosting', 'Logging'].map(
  (one) => `Microsoft.Extensions.${one}`,
);
/** What `ImplicitUsings` brings in, by the project's SDK. Code adds extension methods to these, to be found unasked. */
const BY_SDK: [RegExp, string[]][] = [
  [
    /\bSdk\b/,
    ['', '.Collections.Generic', '.IO', '.Linq', '.Net.Http', '.Threading', '.Threading.Tasks'].map(
      (one) => `System${one}`,
    ),
  ],
  [/\bSdk\.(Web|Worker|BlazorWebAssembly)\b/, HOSTED],
  [
    /\bSdk\.Web\b/,
    ['System.Net.Http.Json', ...['Builder', 'Hosting', 'Http', 'Routing'].map((one) => `Microsoft.AspNetCore.${one}`)],
  ],
];

export const isProjectFile = (path: string): boolean =>
  path.endsWith('.csproj') || SHARED_FILES.includes(posix.basename(path));

const projectFilesIn = (folder: string, project: Project): string[] =>
  [`${posix.basename(folder)}.csproj`, ...SHARED_FILES].flatMap((name) => project.read(posix.join(folder, name)) ?? []);

function usingsIn(text: string): string[] {
  const implicit = IMPLICIT.test(text) ? BY_SDK.flatMap(([sdk, names]) => (sdk.test(text) ? names : [])) : [];
  return [...[...text.matchAll(USING)].flatMap(([, names]) => names?.split(';') ?? []), ...implicit];
}

/** The repository's namespaces that the project files above a source bring into it. */
export const impliedPackages = (path: string, project: Project): string[] =>
  project.cached(`csharp usings ${posix.dirname(path)}`, () => {
    const texts = ancestorsOf(path).flatMap((folder) => projectFilesIn(folder, project));
    return usingsIn(texts.join('\n')).filter((name) => project.hasPackage(name));
  });
