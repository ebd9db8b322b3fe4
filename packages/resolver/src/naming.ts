// An entry of its own, so that only a rename loads it.
export { familyOf, type Identity } from './naming/identity.js';
export { marked } from './naming/marks.js';
export { type Mention, Mentions, strayUses } from './naming/mentions.js';
export { Namesakes } from './naming/namesakes.js';
