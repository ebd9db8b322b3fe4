/**
 * The functions of well-known packages through which an application's own types flow, with their signatures. The
 * packages stay outside: only a call's result is taken from here.
 */
export const PACKAGE_FUNCTIONS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  react: {
    // The default value is a stand-in, and says nothing of what a provider gives.
    createContext: '<T>(): $Context<T>',
    useContext: '<T>(context: $Context<T>): T',
    use: '<T>(context: $Context<T>): T',
    useMemo: '<T>(make: () => T): T',
    useRef: '<T>(initial?: T): $Ref<T>',
    useState: '<T>(): [T, unknown]',
  },
  vue: {
    computed: '<T>(get: () => T): $Value<T>',
    reactive: '<T>(value: T): T',
    ref: '<T>(value?: T): $Value<T>',
    shallowRef: '<T>(value?: T): $Value<T>',
  },
  pinia: { defineStore: '<T>(id: string, setup: () => T): () => T' },
  '@angular/core': {
    computed: '<T>(get: () => T): $Signal<T>',
    inject: '<T>(token: new (...args) => T): T',
    signal: '<T>(value: T): $Signal<T>',
  },
};

export const standInFor = (specifier: string, name: string): string => `$${specifier.replace(/\W/g, '')}_${name}`;

export const PACKAGE_TYPES = `
interface $Context<T> { '[context]': T }
interface $Ref<T> { current: T }
interface $Value<T> { value: T }
interface $Signal<T> { (): T }
${Object.entries(PACKAGE_FUNCTIONS)
  .flatMap(([specifier, functions]) =>
    Object.entries(functions).map(
      ([name, signature]) => `declare function ${standInFor(specifier, name)}${signature};`,
    ),
  )
  .join('\n')}
`;
