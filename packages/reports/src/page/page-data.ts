/** What the page is given. Lists of nodes refer to each other by position. */
export interface PageData {
  repository: string;
  /** The head and the base, in words. */
  revisions: string;
  subject?: string;
  summary: string;
  level: string;
  /** The blast radius and the defect likelihood. */
  outlook: string;
  nodes: PageNode[];
  /** From a node to one that depends on it. */
  edges: [number, number][];
  /** How many changed or impacted symbols the page leaves out. */
  omitted: number;
  broken: PageBreak[];
  /** Findings of a line each, by title. */
  lists: { title: string; items: string[] }[];
  tests: PageTests;
  communities: PageCommunity[];
  omittedCommunities: number;
  links: { source: number; target: number; edges: number }[];
}

/** Something to name, which can be chosen if it has a `node`. */
export interface Mention {
  label: string;
  place: string;
  node?: number;
}

export interface PageBreak {
  what: Mention;
  reason: string;
  sites: { place: string; reason: string; code: string }[];
}

export interface PageTests {
  commands: string[];
  files: string[];
  /** Those of the files for which no command is known. */
  withoutCommand: string[];
  gaps: Mention[];
}

/** A line of source or of a diff. A removed line has its number at the base. */
export interface SourceRow {
  line?: number;
  text: string;
  mark?: 'marked' | 'added' | 'removed' | 'gap';
}

export interface PageNode {
  /** Its qualified name. */
  id: string;
  label: string;
  kind: string;
  place: string;
  isTest: boolean;
  /** 0 for a changed symbol. */
  depth: number;
  /** Its risk if it changed, else its impact. */
  score: number;
  edit?: PageEdit;
  /** The last step of its best path. `from` is absent if the page lacks the node that it comes from. */
  via?: { from?: number; kind: string; target: string; place: string; source: SourceRow[] };
}

export interface PageEdit {
  change: string;
  /** The list's heading for it. */
  group: string;
  /** Absent for test code, and for a symbol that only moved. */
  forecast?: string;
  factors: { id: string; score: number; reason: string }[];
  diff: SourceRow[];
  uses: (Mention & { kind: string; code: string })[];
  omittedUses: number;
  possibleCallers: Mention[];
}

export interface PageCommunity {
  id: number;
  name: string;
  description: string;
  size: number;
  changed: number;
  impacted: number;
  files: { path: string; status: string }[];
  landmarks: { role: 'hub' | 'bridge'; label: string; place: string; figure: string }[];
}
