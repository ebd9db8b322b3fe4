export * from './shared-tables.js';
export * from './statement.js';
export * from './tables.js';
