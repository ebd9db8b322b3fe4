import type { Framework, Value, Wires } from '@crg/core';
import { methodsOf } from './aspnet.js';

const running =
  (methods: RegExp) =>
  (type: Value, w: Wires): void =>
    [type, ...methodsOf(type, methods)].forEach((one) => w.entry(one));

/** What overrides none of the repository's methods overrides the framework's. */
function runOverrides(type: Value, w: Wires): void {
  const overrides = type.members.filter(({ modifiers }) => modifiers.includes('override'));
  const inherited = overrides.length > 0 ? type.bases.flatMap(({ members }) => members) : [];
  for (const method of overrides) {
    if (inherited.every(({ name, modifiers }) => name !== method.name || modifiers.includes('override')))
      w.entry(method);
  }
}

/** A scan finds a validator, and it runs for each value of its type. */
function joinValidator(validator: Value, w: Wires): void {
  const validated = validator.bases.flatMap(({ typeArgs }) => typeArgs).at(0)?.type;
  if (validated?.kind === 'class') w.edge('REFERENCES', validator, validated);
}

/** Frameworks of which only this is known: what they run. */
export const entryPoints: Framework = {
  id: 'dotnet-entry-points',
  families: ['csharp'],
  classes: {
    'Microsoft.*': runOverrides,
    'PageModel ViewComponent': running(/^(On(Get|Post|Put|Patch|Delete)\w*|Invoke(Async)?)$/),
    'BackgroundService IHostedService IHealthCheck': running(/^(Execute|Start|Stop|CheckHealth)Async$/),
    'IEntityTypeConfiguration`1': running(/^Configure$/),
    '{,FluentValidation.}AbstractValidator`1': joinValidator,
  },
  decorators: { 'Function{,Name}Attribute': (_, method, w) => w.entry(method) },
};
