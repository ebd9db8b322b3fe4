import fs from 'node:fs';
import path from 'node:path';
import { CrgError, isRecord } from '@crg/core';
import type { PluginHost } from '@crg/core/host';
import { decodeText, type Git } from '@crg/indexer';
import { configSchema, ENVIRONMENT, type Settings, SETTINGS } from './schema.js';
import { checkValue, parseValue } from './values.js';

const CONFIG_FILE = 'crg.config.json';
const IGNORE_FILES = ['.code-review-graphignore', '.crgignore'];
/** The files through which a repository sets crg's rules. */
export const RULE_FILES = [CONFIG_FILE, ...IGNORE_FILES];

export interface RuleTexts {
  config?: string;
  ignore: string;
}

function ruleTexts(contents: (Uint8Array | undefined)[]): RuleTexts {
  const unreadable = RULE_FILES.find((_, index) => contents[index]?.includes(0));
  if (unreadable) throw new CrgError(`${unreadable} is not UTF-8 text. Save it as UTF-8.`, 'usage');
  const [config, ...ignores] = contents.map((bytes) => bytes && decodeText(bytes));
  return { config, ignore: ignores.flatMap((text) => text ?? []).join('\n') };
}

export function rulesOnDisk(root: string): RuleTexts {
  return ruleTexts(
    RULE_FILES.map((name) => {
      if (fs.lstatSync(path.join(root, name), { throwIfNoEntry: false })?.isFile() === false) {
        throw new CrgError(`${name} must be a plain file: crg follows no link in a repository.`);
      }
      try {
        return fs.readFileSync(path.join(root, name));
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === 'ENOENT') return undefined;
        throw new CrgError(`${name} cannot be read (${code}).`);
      }
    }),
  );
}

export async function rulesAt(git: Git, revision: string): Promise<RuleTexts> {
  const present = await git.fields(['ls-tree', '-z', '--name-only', revision, '--', ...RULE_FILES]);
  return ruleTexts(
    await Promise.all(
      RULE_FILES.map(async (name) =>
        present.includes(name) ? Buffer.from(await git.text(['cat-file', 'blob', `${revision}:${name}`])) : undefined,
      ),
    ),
  );
}

async function parseConfig(text: string, host: PluginHost): Promise<Partial<Settings>> {
  const { parse, printParseErrorCode } = await import('jsonc-parser');
  const errors: Parameters<typeof parse>[1] = [];
  const config: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors.length > 0) {
    const line = text.slice(0, errors[0].offset).split('\n').length;
    throw new CrgError(
      `${CONFIG_FILE} is not valid JSON: ${printParseErrorCode(errors[0].error)} on line ${line}.`,
      'usage',
    );
  }
  checkValue(configSchema(host), config, CONFIG_FILE);
  // The parser makes a `__proto__` key a prototype, whose keys nothing has checked.
  return structuredClone(config) as Partial<Settings>;
}

/** A flag beats the environment, which beats the config file, which beats the default. */
export async function resolveSettings(
  host: PluginHost,
  configText: string | undefined,
  flags: Partial<Settings>,
): Promise<Settings> {
  const config: Record<string, unknown> = configText === undefined ? {} : await parseConfig(configText, host);
  const values: Record<string, unknown> = { factors: config.factors ?? {}, analyses: config.analyses ?? {} };
  for (const key of Object.keys(SETTINGS) as (keyof typeof SETTINGS)[]) {
    const [schema, variable] = [SETTINGS[key], ENVIRONMENT[key]];
    const fromEnvironment = (): unknown =>
      variable && process.env[variable] ? parseValue(schema, process.env[variable], variable) : undefined;
    const value = flags[key] ?? fromEnvironment() ?? config[key] ?? schema.default;
    values[key] = isRecord(value) ? { ...(schema.default as object), ...value } : value;
  }
  const settings = values as unknown as Settings;
  if (flags.include_churn !== undefined || settings.include_churn) {
    const enabled = flags.include_churn;
    settings.factors['change-frequency'] = {
      enabled: true,
      ...settings.factors['change-frequency'],
      ...(enabled === undefined ? {} : { enabled }),
    };
  }
  const { medium, high, critical } = settings.risk_levels;
  if (medium > high || high > critical)
    throw new CrgError(`"risk_levels" in ${CONFIG_FILE} must rise from medium to critical.`, 'usage');
  const engine = settings.engine.toLowerCase().replace(/^networkx$/, 'graph');
  settings.engine = host.get('engines', engine === 'sql' || engine === 'graph' ? engine : settings.engine).id;
  return settings;
}
