const TABLES = {
  _impact_seeds: '(node INTEGER PRIMARY KEY)',
  _impact_frontier: '(node INTEGER PRIMARY KEY, score REAL)',
  _impact_next: '(node INTEGER, score REAL, target INTEGER, type INTEGER, file INTEGER, line INTEGER)',
  _impact_best: '(node INTEGER PRIMARY KEY, score REAL)',
  /** By edge type and kind of hop. A hop without a row is not taken. */
  _impact_factors:
    '(type INTEGER, dispatch TEXT, factor REAL, test_factor REAL, PRIMARY KEY (type, dispatch)) WITHOUT ROWID',
};

export const RESET = Object.entries(TABLES).flatMap(([name, columns]) => [
  `CREATE TEMP TABLE IF NOT EXISTS ${name} ${columns}`,
  `DELETE FROM ${name}`,
]);

export const ADD_FACTOR = 'INSERT INTO _impact_factors VALUES (?, ?, ?, ?)';
export const ADD_SEEDS = 'INSERT OR IGNORE INTO _impact_seeds SELECT value FROM json_each(?)';
export const START = 'INSERT INTO _impact_frontier SELECT node, 1.0 FROM _impact_seeds';
export const ADD_FIRST_HOP = 'INSERT INTO _impact_next (node, score) VALUES (?, ?)';

/** Every hop from the frontier that beats the floor and what its end has so far. Parameters: the constructor link's type, the floor. */
export const EXPAND = `
  WITH RECURSIVE overridden (origin, node) AS (
    SELECT node, node FROM _impact_frontier WHERE node NOT IN (SELECT node FROM undispatched)
    UNION
    SELECT o.origin, e.target FROM overridden o CROSS JOIN edges e INDEXED BY edges_overriding ON e.source = o.node AND e.overrides
    WHERE e.target NOT IN (SELECT node FROM undispatched)
  ), callee (node, score, dispatch) AS (
    SELECT node, score, 'none' FROM _impact_frontier
    UNION ALL
    SELECT o.node, f.score, 'override' FROM overridden o CROSS JOIN _impact_frontier f ON f.node = o.origin WHERE o.node <> o.origin
    UNION ALL
    SELECT e.source, f.score, 'constructor' FROM _impact_frontier f CROSS JOIN edges e ON e.target = f.node AND e.type = ?
  ), hop AS (
    SELECT e.source AS node, c.score * iif(e.source IN (SELECT node FROM tests), w.test_factor, w.factor) AS score,
      e.target, e.type, e.file, e.line
    FROM callee c CROSS JOIN edges e ON e.target = c.node CROSS JOIN _impact_factors w ON w.type = e.type AND w.dispatch = c.dispatch
  )
  INSERT INTO _impact_next
  SELECT * FROM hop
  WHERE node NOT IN (SELECT node FROM _impact_seeds) AND score > coalesce((SELECT score FROM _impact_best b WHERE b.node = hop.node), ?)`;

export const ADVANCE = [
  'DELETE FROM _impact_frontier',
  'INSERT INTO _impact_frontier SELECT node, max(score) FROM _impact_next GROUP BY node',
  'INSERT OR REPLACE INTO _impact_best SELECT node, score FROM _impact_frontier',
];

/** The hops that gave the new frontier its scores, ties included. */
export const WINNING_HOPS = `
  SELECT n.node, n.score, n.target, n.type, n.file, n.line
  FROM _impact_next n CROSS JOIN _impact_frontier f ON f.node = n.node AND f.score = n.score`;

export const CLEAR_NEXT = 'DELETE FROM _impact_next';
