/** Set in the command's bundle, which is a script and has no `import()` of its own. */
declare const importNatively: ((url: string) => Promise<unknown>) | undefined;

/** Loads a module that is not part of crg. */
export const importModule = <Module>(url: string): Promise<Module> =>
  (typeof importNatively === 'function' ? importNatively(url) : import(url)) as Promise<Module>;
