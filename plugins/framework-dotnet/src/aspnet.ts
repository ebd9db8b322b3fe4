import type { Framework, Value } from '@crg/core';

/** Implicit and global `using` directives leave a file only bare names, so the package has to vouch for them. */
export const ASPNET: Omit<Framework, 'id'> = {
  families: ['csharp'],
  requires: ['Microsoft.NET.Sdk.Web', 'Microsoft.AspNetCore'],
  routeOrder: 'specific',
};

/** The router that holds all of a project's endpoints. */
export const APP = 'aspnet';
/** Holds each action without a route of its own, under its controller's name and its own. */
export const conventionalRouter = (hasArea: boolean): string => `${APP} conventional ${hasArea ? 'areas' : 'actions'}`;
/** Holds one such action. */
export const actionRouter = (...names: string[]): string => `${APP} action ${names.join('/').toLowerCase()}`;

export const methodsOf = (type: Value, name: RegExp): Value[] =>
  type.members.filter((member) => name.test(member.name) && member.kind === 'function');
