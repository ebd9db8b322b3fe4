// What a language plugin needs to make facts from a tree-sitter grammar, with a rule for each type of node.
export { createTreeSitterParser, Extractor, Flow, FlowExtractor, SyntaxNode } from '@crg/tree-sitter';
export type {
  Extent,
  Extraction,
  Forms,
  Grammar,
  NewDeclaration,
  NewSymbol,
  Repair,
  Rule,
  Rules,
  Scope,
  SyntaxTree,
} from '@crg/tree-sitter';
// Rules.
export {
  alike,
  branching,
  each,
  flagsOf,
  literal,
  returning,
  scoped,
  skip,
  transparent,
  valueOf,
} from '@crg/tree-sitter';
// Repairs of text that a grammar cannot read.
export { asName, blank, conditionalsRepair, flattenConditionals } from '@crg/tree-sitter';
// Structures that several languages have.
export {
  allOf,
  anonymousInstance,
  assignField,
  chainConstructor,
  definePart,
  extend,
  extensionName,
  forNames,
  genericInstance,
  ignoreFrame,
  isNamedScope,
  memberOrExtension,
  openPackage,
  overloadKey,
} from '@crg/tree-sitter';
