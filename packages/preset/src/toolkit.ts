// What the built-in analyses, risk factors, engines and stores build on.
export {
  appendTo,
  byQualifiedName,
  classCalledBack,
  namesFunction,
  compareText,
  counted,
  isBundle,
  isRecord,
  reflectedNames,
  roundScore,
  sideCodeAt,
  splitWords,
} from '@crg/core';
// Engines.
export { hopFactor, inNameOrder, keepBest, usableFirstHops } from '@crg/core';
export type { AddressedGraph, Dispatch, Reached, TraversalRequest } from '@crg/core';
// Stores.
export { AddressedEdge, CONSTRUCTOR_LINK, FileEdge, SLOTS_PER_FILE, sourceAddress, targetAddress } from '@crg/core';
export type { CachedContent, EdgeType, FileResolution, SqlAccess } from '@crg/core';
