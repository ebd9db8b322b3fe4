/** What the page is given. Lists of nodes refer to each other by position. */
export interface PageData {
  summary: string;
  level: string;
  radiusLine: string;
  base: string;
  warnings: string[];
  nodes: PageNode[];
  /** How many changed or impacted symbols the page leaves out. */
  omitted: number;
  broken: { what: string; place: string; reason: string; source: SourceLines }[];
  /** Findings of a line each, by title. */
  lists: { title: string; items: string[] }[];
  commands: string[];
  communities: PageCommunity[];
  omittedCommunities: number;
  links: { source: number; target: number; edges: number }[];
}

export interface SourceLines {
  first: number;
  marked: number;
  lines: string[];
}

export interface PageNode {
  label: string;
  kind: string;
  place: string;
  isTest: boolean;
  /** 0 for a changed symbol. */
  depth: number;
  /** Its risk if it changed, else its impact. */
  score: number;
  change?: string;
  signatures?: { before: string; after: string };
  factors?: { id: string; score: number; reason: string }[];
  /** The last step of its best path. `from` is absent if the page lacks the node that it comes from. */
  via?: { from?: number; kind: string; target: string; place: string };
  source: SourceLines;
}

export interface PageCommunity {
  id: number;
  name: string;
  description: string;
  size: number;
  changed: number;
  impacted: number;
  landmarks: { role: 'hub' | 'bridge'; label: string; place: string; figure: string }[];
}
