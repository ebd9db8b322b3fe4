export { createTreeSitterParser, type Extraction } from './create-parser.js';
export { Extractor, type NewDeclaration, type NewSymbol, type Rule, type Rules } from './extractor.js';
export { Flow } from './flow.js';
export { each, flagsOf, literal, returning, scoped, skip, transparent, valueOf } from './rules.js';
export { Scope } from './scopes.js';
export type { SyntaxNode } from './syntax-node.js';
export type { Grammar } from './tree-reader.js';
