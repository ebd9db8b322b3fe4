import type { Framework } from '@crg/core';

export const azureFunctions: Framework = {
  id: 'azure-functions',
  families: ['csharp'],
  decorators: { 'Function{,Name}Attribute': (_, method, w) => w.entry(method) },
};
