import { createHash } from 'node:crypto';
import { asset } from '../assets.js';
import type { Material } from '../material.js';
import { gatherPage } from './gather.js';

/**
 * One file that needs no network. The repository's text is in it only as JSON, and its policy lets nothing but its own
 * script run.
 */
export async function htmlReport(material: Material): Promise<string> {
  const [script, style, data] = await Promise.all([asset('page.js'), asset('page.css'), gatherPage(material)]);
  const digest = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${digest}'`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>crg review</title>
<style>${style}</style>
<body>
<noscript>This report needs JavaScript. "crg review" gives it as text.</noscript>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</html>
`;
}
