/** The fields of a class that hold the modules which it extends. */
export const EXTENDED = '<extended>';
