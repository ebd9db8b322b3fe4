import type { FileReader, Framework, Value, Wires } from '@crg/core';
import { dotted, referTo } from './common.js';

/** `module:function`, before any extras. */
const TARGET = /^\s*([\w.]+(?::[\w.]+)?)/;

type Table = Record<string, unknown> | undefined;
type EntryPoints = readonly (readonly [target: string, offset: number])[];

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [];
}

function addEntryPoint(target: string, w: Wires): void {
  const named = dotted(TARGET.exec(target)?.[1] ?? '', w);
  // A plugin that is a module or a class is used through its members.
  const members = named.kind === 'class' || named.kind === 'module' ? named.members : [];
  w.edge('REFERENCES', [named, ...members.filter(({ kind, name }) => kind === 'function' && !name.startsWith('_'))]);
}

function wire(entryPoints: EntryPoints, w: Wires): void {
  for (const [target, offset] of entryPoints) {
    w.atOffset(offset);
    addEntryPoint(target, w);
  }
}

const pyproject: FileReader<EntryPoints> = {
  matches: (path) => /(^|\/)pyproject\.toml$/.test(path),
  async parse(text) {
    const { project, tool } = (await import('smol-toml')).parse(text) as Record<string, Table>;
    const poetry = tool?.poetry as Table;
    const tables = [
      project?.scripts,
      project?.['gui-scripts'],
      project?.['entry-points'],
      poetry?.scripts,
      poetry?.plugins,
    ];
    const offsetOf = (target: string): number => Math.max(text.indexOf(`"${target}"`), text.indexOf(`'${target}'`));
    return textsIn(tables).map((target) => [target, offsetOf(target)]);
  },
  wire,
};

const setupConfig: FileReader<EntryPoints> = {
  matches: (path) => /(^|\/)setup\.cfg$/.test(path),
  parse(text) {
    const section = /^\[(?:options\.)?entry_points\].*(?:\n(?!\[).*)*/m.exec(text);
    const lines = [...(section?.[0].matchAll(/^[^#;\n]*=[ \t]*([\w.]+(?::[\w.]+)?)/gm) ?? [])];
    return lines.map(({ 1: target, index }) => [target, section!.index + index]);
  },
  wire,
};

function patchMember(call: Value, w: Wires): void {
  const [object, name] = [call.arg(0, 'target'), call.arg(1, 'attribute', 'name')];
  if (object.kind === 'text') referTo(object, w);
  else if (name.text && object.kind !== 'outside' && object.get(name.text).kind === 'function')
    w.edge('REFERENCES', object.get(name.text));
}

/** Code that is named in a text: entry points, the targets of patches, and imports by name. */
export const names: Framework = {
  id: 'python-names',
  families: ['python'],
  files: [pyproject, setupConfig],
  calls: {
    '{unittest.mock,mock,injected:mocker()}.patch pkgutil.resolve_name pydoc.locate uvicorn.run': (call, w) =>
      referTo(call.arg(0, 'target', 'app'), w),
    '{unittest.mock,mock,injected:mocker()}.patch.object {injected:monkeypatch(),pytest.MonkeyPatch()}.{set,del}attr':
      patchMember,
    'setuptools.setup'(call, w) {
      const groups = call.arg('entry_points');
      const lines = (groups.kind === 'text' ? [groups] : groups.entries.flatMap(([, group]) => group.items)).flatMap(
        ({ pattern }) => pattern.split('\n'),
      );
      for (const line of lines.filter((one) => one.includes('='))) addEntryPoint(line.split('=')[1], w);
    },
  },
};
