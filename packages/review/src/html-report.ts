import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { gatherPage } from './html/gather.js';
import type { Inquiry } from './inquiry.js';
import type { Material } from './packet/material.js';

const asset = (name: string): Promise<string> => readFile(new URL(`../assets/${name}`, import.meta.url), 'utf8');

/** One file that needs no network. The repository's text is in it only as JSON, and its policy lets nothing but its own script run. */
export async function htmlReport(inquiry: Inquiry, material: Material): Promise<string> {
  const [script, style, data] = await Promise.all([asset('page.js'), asset('page.css'), gatherPage(inquiry, material)]);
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
