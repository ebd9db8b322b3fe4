import { appendTo, libraryPath, type Cues, type FileFacts, type Language } from '@crg/core';
import { providedKeys, type World } from '@crg/resolver';
import { parserTools } from '@crg/tree-sitter/tools';

export type Files = Readonly<Record<string, string>>;

const NO_CUES: Cues = { calls: new Set(), makers: new Set() };

/** Parses files, given as text by path, into a world that the resolver can read. */
export async function worldOf(languages: readonly Language[], files: Files): Promise<World> {
  const parsed = new Map<string, { language: Language; facts: FileFacts }>();
  const sources = new Set<string>();
  const providers = new Map<string, string[]>();
  for (const language of languages) {
    const own = Object.entries(files).filter(([path]) =>
      language.extensions.some((extension) => path.toLowerCase().endsWith(extension)),
    );
    if (own.length === 0) continue;
    const parser = await language.createParser(parserTools);
    const library = Object.entries(language.library ?? {}).map(([name, text]) => [
      libraryPath(language.id, name),
      text,
    ]);
    for (const [path] of own) sources.add(path);
    for (const [path, text] of [...own, ...library])
      parsed.set(path, { language, facts: parser.parse(path, text, NO_CUES) });
  }
  for (const path of [...parsed.keys()].sort()) {
    const { language, facts } = parsed.get(path)!;
    for (const key of providedKeys(language, facts)) appendTo(providers, key, path);
  }
  return {
    sources,
    configs: new Set(Object.keys(files).filter((path) => languages.some((language) => language.isConfig?.(path)))),
    languageOf: (path) => parsed.get(path)?.language,
    factsOf: (path) => parsed.get(path)?.facts,
    read: (path) => files[path],
    providersOf: (key) => providers.get(key) ?? [],
  };
}
