/** The fields of a class that hold the modules which it extends. */
export const EXTENDED = '<extended>';

/** The field that holds what a method yields at one position. */
export const yieldedName = (method: string, position: number): string => `@${method}&${position}`;
