// The library is CommonJS, whose names a bundle keeps only for a static import.
export { parseXml } from '@rgrove/parse-xml';
