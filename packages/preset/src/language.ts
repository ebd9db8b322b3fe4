// What a language plugin builds on.
export {
  ancestorsOf,
  Flag,
  isLibraryPath,
  LAST_PARAMETER,
  libraryPath,
  nearestFolderWith,
  testsByProject,
} from '@crg/core';
export {
  argumentsIn,
  calleeIn,
  declarationIn,
  KIND,
  memberNameIn,
  nameIn,
  objectIn,
  partsIn,
  typeArgumentsIn,
  typeIn,
} from '@crg/core';
export type {
  Argument,
  Declaration,
  DeclId,
  Expression,
  ExprId,
  FileFacts,
  Language,
  ModuleTarget,
  Parser,
  ParserTools,
  Project,
  Semantics,
  SiteRole,
  SymbolId,
  TestSelection,
  Trait,
} from '@crg/core';
export { isJvmTestAnnotation, jvmLanguage, jvmTraitsOf } from '@crg/jvm';
export { FactsBuilder, type SymbolDraft } from '@crg/resolver';
