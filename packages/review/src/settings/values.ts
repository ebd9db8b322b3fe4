import { CrgError, isRecord } from '@crg/core';

/** The part of JSON Schema that settings and parameters use. They are published as they are declared. */
export interface ValueSchema {
  type: 'string' | 'integer' | 'number' | 'boolean' | 'array' | 'object';
  description?: string;
  default?: unknown;
  enum?: readonly string[];
  /** It takes several of `enum`, with commas between them or as a list, and its flag may be repeated. */
  takesSeveral?: boolean;
  minimum?: number;
  maximum?: number;
  items?: ValueSchema;
  properties?: Readonly<Record<string, ValueSchema>>;
  additionalProperties?: ValueSchema | boolean;
}

function expectation({ type, enum: options, minimum, maximum }: ValueSchema): string {
  if (options) return `one of ${options.join(', ')}`;
  const range =
    minimum === undefined ? '' : maximum === undefined ? ` of at least ${minimum}` : ` from ${minimum} to ${maximum}`;
  const nouns = {
    string: 'text',
    integer: 'a whole number',
    number: 'a number',
    boolean: 'true or false',
    array: 'a list',
    object: 'an object',
  };
  return nouns[type] + range;
}

function fits(schema: ValueSchema, value: unknown): boolean {
  switch (schema.type) {
    case 'string':
      return (
        typeof value === 'string' &&
        (schema.takesSeveral ? value.split(',') : [value]).every((one) => schema.enum?.includes(one) ?? true)
      );
    case 'boolean':
      return typeof value === 'boolean';
    case 'array':
      return Array.isArray(value);
    case 'object':
      return isRecord(value);
    default:
      return (
        (schema.type === 'integer' ? Number.isSafeInteger(value) : Number.isFinite(value)) &&
        (value as number) >= (schema.minimum ?? -Infinity) &&
        (value as number) <= (schema.maximum ?? Infinity)
      );
  }
}

/** Throws a sentence that starts with `name` unless the value fits. */
export function checkValue(schema: ValueSchema, value: unknown, name: string): void {
  if (!fits(schema, value)) {
    throw new CrgError(
      `${name} must be ${expectation(schema)}, not ${String(JSON.stringify(value)).slice(0, 80)}.`,
      'usage',
    );
  }
  if (Array.isArray(value) && schema.items)
    for (const item of value) checkValue(schema.items, item, `Each item of ${name}`);
  if (!isRecord(value)) return;
  const { properties = {}, additionalProperties = true } = schema;
  for (const [key, item] of Object.entries(value)) {
    const itemSchema = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
    if (itemSchema === false) {
      throw new CrgError(
        `${name} has the unknown key "${key}". It takes: ${Object.keys(properties).join(', ')}.`,
        'usage',
      );
    }
    if (itemSchema !== true) checkValue(itemSchema, item, `"${key}" in ${name}`);
  }
}

/** An option in another letter case, as the schema spells it. Any other value stays as it is. */
export function asListed(schema: ValueSchema, value: unknown): unknown {
  const spelled = (one: unknown): unknown =>
    schema.enum?.find((known) => typeof one === 'string' && known.toLowerCase() === one.trim().toLowerCase()) ?? one;
  if (!schema.takesSeveral || (typeof value !== 'string' && !Array.isArray(value))) return spelled(value);
  return String(value).split(',').map(spelled).join();
}

/** Reads a value from the text of a flag or an environment variable, and checks it. */
export function parseValue(schema: ValueSchema, text: string, name: string): unknown {
  const isNumber =
    (schema.type === 'integer' || schema.type === 'number') && text.trim() !== '' && !Number.isNaN(Number(text));
  const value = isNumber ? Number(text) : asListed(schema, text);
  checkValue(schema, value, name);
  return value;
}

/** The schema of values like this default of a plugin. */
export function schemaLike(example: unknown): ValueSchema {
  if (Array.isArray(example))
    return {
      type: 'array',
      items: example.length > 0 ? { type: schemaLike(example[0]).type } : undefined,
      default: example,
    };
  if (typeof example === 'number') return { type: 'number', minimum: example < 0 ? undefined : 0, default: example };
  if (isRecord(example)) return { type: 'object', default: example };
  return { type: typeof example === 'boolean' ? 'boolean' : 'string', default: example };
}
