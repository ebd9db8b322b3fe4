export { Flag, libraryPath } from '@crg/core';
export type {
  Declaration,
  Expression,
  FileFacts,
  Language,
  ModuleTarget,
  Parser,
  ParserTools,
  Project,
  Semantics,
} from '@crg/core';
export { FactsBuilder } from '@crg/resolver';
