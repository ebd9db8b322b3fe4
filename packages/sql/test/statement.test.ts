import Database from 'better-sqlite3';
import { defineTable, sqlWriter, statement } from '../src/index.js';

const db = sqlWriter();
let database;
const store = {
  run(text, values = []) {
    const prepared = database.prepare(text);
    return prepared.reader ? prepared.raw().all(values) : (prepared.run(values), []);
  },
};
const add = statement(({ name, watts }) => db.insertInto('lamps').values({ watts, name }));

beforeEach(() => {
  database = new Database(':memory:');
  const lamps = { columns: { name: 'text', watts: 'integer' }, key: ['name'] };
  store.run(defineTable(db.schema.createTable('lamps'), lamps).compile().sql);
});
afterEach(() => database.close());

test('a statement is built once, binds by name beside constants, and names the fields of its rows', () => {
  let builds = 0;
  const near = statement(({ watts }) => {
    builds++;
    return db
      .selectFrom('lamps as l')
      .select(['l.name', 'watts as power'])
      .where('watts', '>=', watts)
      .where('name', '<>', 'hidden')
      .where('watts', '<=', watts);
  });
  expect(builds).toBe(0);
  for (const [name, watts] of [
    ["?'; --", 40],
    ['desk', 60],
    ['hidden', 60],
  ])
    add(store, { name, watts });
  expect(near(store, { watts: 40 })).toEqual([{ name: "?'; --", power: 40 }]);
  expect(near(store, { watts: 60 })).toEqual([{ name: 'desk', power: 60 }]);
  expect(builds).toBe(1);
});

test('rows whose columns have no names are refused', () => {
  expect(() => statement(() => db.selectFrom('lamps').selectAll())(store)).toThrow('must name each column');
});

test('a table with a key takes no null, and no key twice', () => {
  add(store, { name: 'desk', watts: 1 });
  expect(() => add(store, { name: 'desk', watts: 2 })).toThrow('UNIQUE');
  expect(() => add(store, { name: 'hall', watts: null })).toThrow('NOT NULL');
});
