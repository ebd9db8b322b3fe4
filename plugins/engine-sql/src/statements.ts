import { defineTable, type Given, type Schema, type SharedTables, sqlWriter, statement } from '@crg/sql';
import { type Generated, sql } from 'kysely';

type Dispatch = 'none' | 'override' | 'constructor' | 'request';

interface Scored {
  node: number;
  score: number;
}

/** The walk's state, in temporary tables. */
interface WalkTables {
  _impact_seeds: { node: number };
  _impact_frontier: Scored;
  /** A first hop has no edge in the store: its target is null, and the rest means nothing. */
  _impact_next: Scored & {
    target: number | null;
    type: Generated<number>;
    file: Generated<number>;
    line: Generated<number>;
  };
  _impact_best: Scored;
  /** By edge type and kind of hop. A hop without a row is not taken. */
  _impact_factors: { type: number; dispatch: Dispatch; factor: number; test_factor: number };
}

const SCHEMA: Schema<WalkTables> = {
  _impact_seeds: { columns: { node: 'integer' }, key: ['node'] },
  _impact_frontier: { columns: { node: 'integer', score: 'real' }, key: ['node'] },
  _impact_next: {
    columns: { node: 'integer', score: 'real', target: 'integer', type: 'integer', file: 'integer', line: 'integer' },
  },
  _impact_best: { columns: { node: 'integer', score: 'real' }, key: ['node'] },
  _impact_factors: {
    columns: { type: 'integer', dispatch: 'text', factor: 'real', test_factor: 'real' },
    key: ['type', 'dispatch'],
  },
};

const db = sqlWriter<SharedTables & WalkTables>();

const clear = (table: keyof WalkTables) => statement(() => db.deleteFrom(table));
const nodesOf = (table: 'tests' | 'undispatched' | '_impact_seeds') => db.selectFrom(table).select('node');
const dispatchOf = (dispatch: Dispatch) => sql.lit(dispatch).as('dispatch');

export const reset = (Object.keys(SCHEMA) as (keyof WalkTables)[]).flatMap((name) => [
  statement(() => defineTable(db.schema.createTable(name).temporary().ifNotExists(), SCHEMA[name])),
  clear(name),
]);

export const addFactor = statement(({ type, dispatch, factor, test_factor }: Given<WalkTables['_impact_factors']>) =>
  db.insertInto('_impact_factors').values({ type, dispatch, factor, test_factor }),
);

export const addSeeds = statement(({ json }: Given<{ json: string }>) =>
  db
    .insertInto('_impact_seeds')
    .orIgnore()
    .expression(db.selectFrom(db.fn<{ value: number }>('json_each', [json]).as('seed')).select('value')),
);

export const start = statement(() =>
  db.insertInto('_impact_frontier').expression(nodesOf('_impact_seeds').select(sql.lit(1).as('score'))),
);

export const addFirstHop = statement(({ node, score }: Given<Scored>) =>
  db.insertInto('_impact_next').values({ node, score }),
);

/** The classes or Routes whose users run a node of the frontier, by the type of edge that leads from them to it. */
const standIns = (dispatch: Dispatch, type: Given<{ type: number }>['type']) =>
  db
    .selectFrom('_impact_frontier as f')
    .crossJoin('edges as e')
    .select(['e.source as node', 'f.score', dispatchOf(dispatch)])
    .whereRef('e.target', '=', 'f.node')
    .where('e.type', '=', type);

/**
 * Every hop from the frontier that beats the floor and what its end has so far. SQLite keeps the order of a cross join,
 * so each starts from the frontier and not from all edges.
 */
export const expand = statement(
  ({ constructorLink, routesTo, floor }: Given<{ constructorLink: number; routesTo: number; floor: number }>) =>
    db
      .withRecursive('overridden(origin, node)', (known) =>
        known
          .selectFrom('_impact_frontier')
          .select(['node as origin', 'node'])
          .where('node', 'not in', nodesOf('undispatched'))
          .union(
            known
              .selectFrom('overridden as o')
              .crossJoin('edges as e')
              .select(['o.origin', 'e.target as node'])
              .whereRef('e.source', '=', 'o.node')
              .where(({ ref }) => ref('e.overrides'))
              .where('e.target', 'not in', nodesOf('undispatched')),
          ),
      )
      .with('callee', (known) =>
        known
          .selectFrom('_impact_frontier')
          .select(['node', 'score', dispatchOf('none')])
          .unionAll(
            known
              .selectFrom('overridden as o')
              .crossJoin('_impact_frontier as f')
              .select(({ fn }) => ['o.node', fn.max('f.score').as('score'), dispatchOf('override')])
              .whereRef('f.node', '=', 'o.origin')
              .whereRef('o.node', '<>', 'o.origin')
              .groupBy('o.node'),
          )
          .unionAll(standIns('constructor', constructorLink))
          .unionAll(standIns('request', routesTo)),
      )
      .with('hop', (known) =>
        known
          .selectFrom('callee as c')
          .crossJoin('edges as e')
          .crossJoin('_impact_factors as w')
          .select(({ eb, fn }) => [
            'e.source as node',
            eb(
              'c.score',
              '*',
              fn<number>('iif', [eb('e.source', 'in', nodesOf('tests')), 'w.test_factor', 'w.factor']),
            ).as('score'),
            'e.target',
            'e.type',
            'e.file',
            'e.line',
          ])
          .whereRef('e.target', '=', 'c.node')
          .whereRef('w.type', '=', 'e.type')
          .whereRef('w.dispatch', '=', 'c.dispatch'),
      )
      .insertInto('_impact_next')
      .expression(({ selectFrom }) =>
        selectFrom('hop')
          .selectAll()
          .where('hop.node', 'not in', nodesOf('_impact_seeds'))
          .where('hop.score', '>', (eb) =>
            eb.fn.coalesce(
              eb.selectFrom('_impact_best as b').select('b.score').whereRef('b.node', '=', 'hop.node').$asScalar(),
              floor,
            ),
          ),
      ),
);

export const advance = [
  clear('_impact_frontier'),
  statement(() =>
    db.insertInto('_impact_frontier').expression(
      db
        .selectFrom('_impact_next')
        .select(({ fn }) => ['node', fn.max('score').as('score')])
        .groupBy('node'),
    ),
  ),
  statement(() => db.replaceInto('_impact_best').expression(db.selectFrom('_impact_frontier').selectAll())),
];

/** The hops that gave the new frontier its scores, ties included. */
export const winningHops = statement(() =>
  db
    .selectFrom('_impact_next as n')
    .crossJoin('_impact_frontier as f')
    .select(['n.node', 'n.score', 'n.target', 'n.type', 'n.file', 'n.line'])
    .whereRef('f.node', '=', 'n.node')
    .whereRef('f.score', '=', 'n.score'),
);

export const clearNext = clear('_impact_next');
