export * from './findings.js';
export * from './material.js';
export { type Cutting, fitResult } from './output/budget.js';
export * as markdown from './output/markdown.js';
export * from './output/text.js';
export { greatest, loadTokenizer } from './output/tokens.js';
export type { Packet } from './packet/packet.js';
export * from './phrases.js';
export { writeReport } from './report.js';
