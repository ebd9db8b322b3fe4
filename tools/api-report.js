// Writes docs/api.txt: the exported types, the commands and the MCP tools of the built product. With --check, fails if it differs.
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import ts from 'typescript';
import commands from '../dist/oclif-commands.js';
import { ROOT, readJson } from './workspaces.js';

const REPORT = path.join(ROOT, 'docs/api.txt');
const ENTRIES = Object.entries(readJson('package.json').exports)
  .filter(([, target]) => target.types)
  .map(([subpath, { types }]) => [
    path.posix.join('crg', subpath),
    path.join(ROOT, types.replace('dist/types/', '').replace('.d.ts', '.ts')),
  ]);

const program = ts.createProgram(
  ENTRIES.map(([, file]) => file),
  ts.parseJsonConfigFileContent(readJson('tsconfig.json'), ts.sys, ROOT).options,
);
const checker = program.getTypeChecker();
/** The project's named types that the report has met, each spelled out once. */
const named = new Map();

const isOurs = (symbol) =>
  symbol?.declarations?.some((declaration) => !declaration.getSourceFile().fileName.includes('node_modules'));
const isPublic = ({ valueDeclaration: declaration, name }) =>
  !name.startsWith('#') &&
  !(declaration && ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier);

function signatureText(signature) {
  const parameters = signature.parameters.map(
    (parameter) =>
      `${checker.isOptionalParameter(parameter.valueDeclaration) ? '?' : ''}${typeText(checker.getTypeOfSymbol(parameter))}`,
  );
  return `(${parameters.join(', ')}) => ${typeText(signature.getReturnType())}`;
}

function membersText(type) {
  const members = [
    ...type.getCallSignatures().map(signatureText),
    ...type.getConstructSignatures().map((signature) => `new ${signatureText(signature)}`),
    ...checker.getIndexInfosOfType(type).map((index) => `[key]: ${typeText(index.type)}`),
    ...checker
      .getPropertiesOfType(type)
      .filter(isPublic)
      .filter((property) => !property.declarations || isOurs(property))
      .map(
        (property) =>
          `${property.name}${property.flags & ts.SymbolFlags.Optional ? '?' : ''}: ${typeText(checker.getTypeOfSymbol(property))}`,
      )
      .sort(),
  ];
  if (members.length === 1 && members[0].startsWith('(')) return members[0];
  const line = `{ ${members.join('; ')} }`;
  return line.length <= 100 && !line.includes('\n') ? line : `{\n${members.join('\n').replace(/^/gm, '  ')}\n}`;
}

function typeText(type, isDefinition = false) {
  const symbol = type.aliasSymbol ?? type.symbol;
  const isNamed = type.aliasSymbol
    ? !type.aliasTypeArguments
    : symbol?.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class);
  const isConstructor = symbol?.flags & ts.SymbolFlags.Class && type.getConstructSignatures().length > 0;
  if (isNamed && isOurs(symbol) && !isDefinition && !isConstructor) {
    if (!named.has(symbol.name)) named.set(symbol.name, checker.getDeclaredTypeOfSymbol(symbol));
    return symbol.name;
  }
  if (type.isUnion() && !(type.flags & ts.TypeFlags.Boolean)) {
    return [
      ...new Set(
        type.types
          .filter(({ flags }) => !(flags & ts.TypeFlags.Undefined))
          .map((option) => typeText(option).replace(/^(true|false)$/, 'boolean')),
      ),
    ]
      .sort()
      .join(' | ');
  }
  const args =
    type.objectFlags & ts.ObjectFlags.Reference
      ? checker
          .getTypeArguments(type)
          .map((arg) => typeText(arg))
          .join(', ')
      : '';
  if (checker.isTupleType(type)) return `[${args}]`;
  const isForeign = type.symbol?.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class) && !isOurs(type.symbol);
  if (isForeign) return args ? `${type.symbol.name}<${args}>` : type.symbol.name;
  return type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)
    ? membersText(type)
    : checker.typeToString(type);
}

function exportsText([name, file]) {
  const lines = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).map((exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    if (symbol.flags & ts.SymbolFlags.Value) return `${exported.name}: ${typeText(checker.getTypeOfSymbol(symbol))}`;
    named.set(exported.name, checker.getDeclaredTypeOfSymbol(symbol));
    return `type ${exported.name}`;
  });
  return `## ${name}\n${lines.sort().join('\n')}`;
}

function typesText() {
  const lines = [];
  for (const [name, type] of named) lines.push(`${name} = ${typeText(type, true)}`);
  return `## Types\n${lines.sort().join('\n')}`;
}

function commandsText() {
  const lines = Object.entries(commands).map(([id, { flags, args, hiddenAliases }]) => {
    const names = Object.values(flags).flatMap(({ name, aliases }) => [name, ...aliases].map((flag) => `--${flag}`));
    return [
      [id.replace(':', ' '), ...hiddenAliases].join('|'),
      ...Object.keys(args).map((arg) => arg.toUpperCase()),
      ...names.sort(),
    ].join(' ');
  });
  return `## Commands\n${lines.sort().join('\n')}`;
}

async function toolsText() {
  const client = new Client({ name: 'api-report', version: '1' });
  const args = [path.join(ROOT, 'packages/cli/bin/run.js'), 'serve', '--tools', 'all'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: ROOT }));
  const [{ tools }, { prompts }] = await Promise.all([client.listTools(), client.listPrompts()]).finally(() =>
    client.close(),
  );
  const lines = [
    ...tools.map(
      ({ name, inputSchema }) =>
        `tool ${name}(${Object.keys(inputSchema.properties ?? {})
          .sort()
          .join(', ')})`,
    ),
    ...prompts.map(
      ({ name, arguments: parameters = [] }) =>
        `prompt ${name}(${parameters.map((parameter) => parameter.name).join(', ')})`,
    ),
  ];
  return `## MCP\n${lines.sort().join('\n')}`;
}

const title = '# The public API of crg, written by `npm run api`. A line that goes or narrows is a break.';
const report = `${[title, ...ENTRIES.map(exportsText), typesText(), commandsText(), await toolsText()].join('\n\n')}\n`;
if (!process.argv.includes('--check')) fs.writeFileSync(REPORT, report);
else if (fs.readFileSync(REPORT, 'utf8') !== report) {
  console.error(
    'The public API differs from docs/api.txt. Run "npm run api", and check in the diff that nothing was taken away.',
  );
  process.exitCode = 1;
}
