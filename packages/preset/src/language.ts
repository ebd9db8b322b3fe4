// What a language plugin builds on.
export { ancestorsOf, Flag, isLibraryPath, LAST_PARAMETER, libraryPath, nearestFolderWith } from '@crg/core';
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
  Cues,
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
  PublicApi,
  Semantics,
  TextFile,
  SiteRole,
  SymbolId,
  TestSelection,
  Trait,
} from '@crg/core';
export {
  isJvmTestAnnotation,
  jvmLanguage,
  jvmTraitsOf,
  mayBePackage,
  mayWire,
  methodSourcesOf,
  resourceReaderIn,
} from '@crg/jvm';
export { FactsBuilder, Transcriber, type Form, type SymbolDraft, type Syntax } from '@crg/resolver';
