// Runs the command's bundles from compiled code, which Node.js 20 can do for scripts and not for modules.
const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { cachedDataVersionTag } = require('node:v8');
const { Script } = require('node:vm');

const DIST = path.join(__dirname, '../../../dist');
/** By name. */
const scripts = new Map();
const exported = new Map();

/** The build writes these. Code fits one V8, with one set of flags; under any other the script is compiled anew. */
const cacheFileOf = (name) => path.join(DIST, `${name}-${cachedDataVersionTag()}.cache`);

const loadScript = (name) => exported.get(name) ?? exported.set(name, run(name)).get(name);

function run(name) {
  const filename = path.join(DIST, name);
  const cacheFile = cacheFileOf(name);
  const cachedData = fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined;
  const script = new Script(fs.readFileSync(filename, 'utf8'), { filename, cachedData });
  scripts.set(name, script);
  const requireInDist = createRequire(filename);
  const load = (id) => (id.endsWith('.script.js') ? loadScript(id) : requireInDist(id));
  return script.runInThisContext()(load, filename, pathToFileURL(filename).href, (url) => import(url));
}

module.exports = { cacheFileOf, loadScript, scripts };
