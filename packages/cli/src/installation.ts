import { fileURLToPath } from 'node:url';

/** The folder of this copy of crg. Every chunk of the bundle lies one level below it. */
export const INSTALLATION = fileURLToPath(new URL('..', import.meta.url));
