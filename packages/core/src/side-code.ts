import type { FileFacts } from './facts.js';

/** Code that is no test, and that a reviewer reads after the product's own. */
export type SideCode = 'generated' | 'benchmark' | 'example' | 'script';

const BY_PATH: [SideCode, RegExp][] = [
  ['generated', /(^|\/)(_*generated_*|(\w+[-_])?dist|vendor|third[-_]party)\//i],
  ['benchmark', /(^|\/)(bench(es|marks?)?|perf([-_]\w+)?)\//i],
  ['example', /(^|\/)_?(examples?|samples?|demos?|playgrounds?|docs?([-_]src)?)\//i],
  ['script', /^(scripts?|hack)\/|(^|\/)(setup\.py|\.\w+rc\.\w+)$|^[\w-]+\.config\.\w+$/i],
];
const GENERATED_NAME = /[._-](gen|generated|pb|pb2|pb2_grpc|g|designer|min)\.\w+$/i;
/** Below these, folders spell a package such as `com.example`. */
const PACKAGE_FOLDERS = /(?<=(^|\/)(java|kotlin|scala|groovy)\/).*/;

/** More uses than people write on a line, on average. A short file counts as five lines. */
const MINIFIED = { usesPerLine: 20, fewestLines: 5 };

const isMinified = ({ sites, symbols: [file] }: FileFacts): boolean =>
  sites.length > MINIFIED.usesPerLine * Math.max(file.lineEnd, MINIFIED.fewestLines);

/**
 * A minified script, or a tool that a package manager keeps. Its names mean nothing to the code around it. Without
 * `facts`, only its path tells.
 */
export const isBundle = (path: string, facts?: FileFacts): boolean =>
  /[.-]min\.[cm]?js$|(^|\/)\.(yarn\/|pnp\.)/.test(path) || (!!facts && /\.[cm]?js$/.test(path) && isMinified(facts));

/** What a path says of its file, by the common conventions. */
export function sideCodeAt(path: string): SideCode | undefined {
  const folders = path.replace(PACKAGE_FOLDERS, '');
  return GENERATED_NAME.test(path) || isBundle(path)
    ? 'generated'
    : BY_PATH.find(([, pattern]) => pattern.test(folders))?.[0];
}
