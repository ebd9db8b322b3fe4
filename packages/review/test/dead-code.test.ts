import { withRepository } from '../../preset/src/testkit.js';

const short = ({ qualified_name }) => qualified_name.split('::')[1];
const unusedIn = (files) =>
  withRepository([], { files }, async (repository) => {
    const { dead_code, doubtful_code } = await repository.deadCode({});
    return { dead: dead_code.map(short), ...Object.fromEntries(doubtful_code.map((one) => [short(one), one.reason])) };
  });

test('a decorator raises a doubt, unless it only wraps', async () => {
  const text =
    'import functools, hooks\n@hooks.register(\n  "menu")\ndef menu(): pass\n' +
    '@functools.lru_cache\ndef cached(): pass\ndef plain(): pass\n';
  expect(await unusedIn({ 'a.py': text })).toEqual({
    dead: ['cached', 'plain'],
    menu: 'hooks.register may register it',
  });
});

test('a supertype from outside may find a class and use its members', async () => {
  const text =
    'import orm\nclass Page(orm.Model):\n  class Meta: pass\n  def hook(self): pass\n' +
    'class GoneError(Exception): pass\nclass Plain:\n  def idle(self): pass\n';
  expect(await unusedIn({ 'a.py': text })).toEqual({
    dead: ['GoneError', 'Plain', 'Plain.idle'],
    Page: 'a framework may find it by its supertype',
    'Page.Meta': 'a supertype from outside may use it',
    'Page.hook': 'a supertype from outside may use it',
  });
});

test('an override, an accessor and a class that a config names are in doubt', async () => {
  const files = {
    'Main.java':
      'class Main extends Server {\n  public static void main(String[] a) { new Main(); new Row(); }\n' +
      '  @Override\n  void onStart() {}\n}\nclass Row {\n  int getSize() { return 1; }\n  void idle() {}\n}\n' +
      'class Codec {}\nclass Retired {}\n',
    'META-INF/services/codecs': 'Codec\n',
    'CHANGELOG.md': 'Retired is retired.\n',
  };
  expect(await unusedIn(files)).toEqual({
    dead: ['Row.idle', 'Retired'],
    'Main.onStart': 'it overrides something from outside',
    'Row.getSize': 'a serialiser or a template may call it',
    Codec: 'META-INF/services/codecs names it',
  });
});

test('a function that is stored on an object is in doubt, and one that is only nested is not', async () => {
  const text =
    'function load() {\n  const image = new Image();\n  image.onload = function () {};\n  function idle() {}\n}\nload();\n';
  expect(await unusedIn({ 'a.js': text })).toEqual({
    dead: ['load.idle'],
    'load.image.onload': 'its object may be handed on',
  });
});

test('a method that only a test may call is not dead', async () => {
  const files = {
    'a.py': 'class Box:\n  def open(self): pass\n  def idle(self): pass\n',
    'test_a.py': 'from a import Box\ndef test_a(make):\n  make(Box).open()\n',
  };
  expect(await unusedIn(files)).toEqual({ dead: ['Box.idle'] });
});

test('what implements a trait from outside, a class whose methods are used, and test data are not listed', async () => {
  const files = {
    'src/main.rs':
      'struct Reader;\nimpl serde::Visitor for Reader { fn visit_map(self) {} }\n' +
      'impl Reader { fn idle(self) {} }\nfn main() { let _ = Reader; }\n',
    'limit.h': 'struct Limit { static void Set(); };\n',
    'limit.cc': '#include "limit.h"\nvoid Limit::Set() {}\n',
    'main.cc': '#include "limit.h"\nint main() { Limit::Set(); }\n',
    'gen/testdata/expected.rs': 'pub fn written() {}\n',
  };
  expect(await unusedIn(files)).toEqual({ dead: ['Reader.idle'] });
});

test('outside code may call the methods of an object that it is handed, where no supertype has to say so', async () => {
  const files = {
    'go.mod': 'module app\n',
    'main.go':
      'package main\nimport "example.com/auth"\ntype User struct{}\ntype Cart struct{}\n' +
      'func (c Cart) Idle() {}\nfunc main() { auth.Begin(User{}); _ = Cart{} }\n',
    'user.go': 'package main\nfunc (u User) AuthName() string { return "" }\n',
    'Main.java':
      'import outside.Log;\nclass Main {\n  public static void main(String[] a) { Log.write(new Main()); }\n' +
      '  void rest() {}\n}\n',
  };
  expect(await unusedIn(files)).toEqual({
    dead: ['Main.rest', 'Cart.Idle'],
    'User.AuthName': 'outside code is handed its object',
  });
});

test('a supertype from outside may call a static method, unless a compiler binds it', async () => {
  const files = {
    'a.php':
      '<?php\nclass Mailer implements \\Bus\\Subscriber {\n  public static function events() {}\n' +
      '  private static function idle() {}\n}\nnew Mailer();\n',
    'Main.java': 'class Main extends Server {\n  public static void main(String[] a) {}\n  static void rest() {}\n}\n',
  };
  expect(await unusedIn(files)).toEqual({
    dead: ['Main.rest', 'Mailer.idle'],
    'Mailer.events': 'a supertype from outside may use it',
  });
});

test('a text in code may name a function by its path, and not by its name alone', async () => {
  const files = {
    'shop/cache.py': 'def make_key(): pass\ndef idle(): pass\n',
    'shop/options.py': 'OPTIONS = {"key": "shop.cache.make_key", "state": "idle", "other": "worker.idle"}\n',
  };
  expect(await unusedIn(files)).toEqual({ dead: ['idle'], make_key: 'shop/options.py names it' });
});

test('bundles are left out, whatever their names, and vendored code comes last', async () => {
  const files = {
    'out/main-3fa9c1.js': `function a(){}${'b.c(d);'.repeat(200)}`,
    'out/lib.min.js': 'function e(){}',
    'vendor/lib.js': 'function theirs() {}\n',
    'web/app.js': 'function ours() {}\n',
  };
  expect(await unusedIn(files)).toEqual({ dead: ['ours', 'theirs'] });
});

test('a method of a nameless extension may be called on a value of unknown type', async () => {
  const text =
    'extension on String {\n  void shout() {}\n  void idle() {}\n}\nvoid main(names) { names.first.shout(); }\n';
  expect(await unusedIn({ 'a.dart': text })).toEqual({ dead: ['String.idle'] });
});

test('a migration, an implementer that a scan may find, and an override apart from its class are in doubt', async () => {
  const files = {
    'migrations/20240101-add.js': 'module.exports = { down() {} };\n',
    'Store.cs': 'interface IStore {}\nclass DiskStore : IStore {}\n',
    'bar.h': 'class Bar : public QWidget { void moveEvent(QEvent *e) override; };\n',
    'bar.cc': '#include "bar.h"\nvoid Bar::moveEvent(QEvent *e) {}\nint main() { new Bar(); }\n',
    'app/Helper/Form.php': '<?php\nnamespace App\\Helper;\nclass Form {}\n',
    'app/helpers.php': "<?php\nregister('\\App\\Helper\\Form');\n",
  };
  expect(await unusedIn(files)).toEqual({
    dead: [],
    down: 'a migration is found by its place',
    DiskStore: 'an injector may find it by its interface',
    'Bar.moveEvent': 'a supertype from outside may use it',
    Form: 'app/helpers.php names it',
  });
});
