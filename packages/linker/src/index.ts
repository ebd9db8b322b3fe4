export type { Layout } from './layout.js';
export {
  endOfRoute,
  Linker,
  mayGet,
  type LinkedEdge,
  type LinkedNode,
  type Links,
  type OpenRequest,
} from './linker.js';
export type { Route } from './routes.js';
