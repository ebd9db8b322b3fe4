export * from './findings.js';
export * from './material.js';
export { type Cutting, fitResult } from './output/budget.js';
export * from './output/text.js';
export type { Packet } from './packet/packet.js';
export * from './phrases.js';
export { writeReport } from './report.js';
