export type { Layout } from './layout.js';
export { endOfRoute, Linker, type LinkedEdge, type LinkedNode, type Links } from './linker.js';
export { mayGet, type OpenRequest } from './requests.js';
export type { Route } from './routes.js';
