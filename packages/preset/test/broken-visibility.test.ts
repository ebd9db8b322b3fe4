import { checkMarks } from './marked-breaks.js';

test('Java: what is no longer public serves its package and its heirs', () =>
  checkMarks({
    'a/Lamp.java': `package a;
public class Lamp {
  «public¦protected» int watts;
  «public¦protected» void on() {}
  «public ¦»void dim(int by) {}
  public void dim(String by) {}
  «public ¦»static void make() {}
  public Lamp() {}
  «public¦private» Lamp(int watts) {}
  «public¦protected» Lamp(int watts, int volts) {}
}`,
    'a/Tag.java': 'package a;\n«public ¦»class Tag { void use(Lamp lamp) { lamp.on(); Lamp.make(); } }',
    'b/User.java': `package b;
import a.Lamp;
import a.Tag; // ✗
class User {
  void use(Lamp lamp) {
    int watts = lamp.watts; // ✗
    lamp.on(); // ✗
    lamp.dim("a");
    Lamp.make(); // ✗
    new Lamp();
    new Lamp(1); // ✗
  }
}`,
    'b/Heir.java': `package b;
import a.Lamp;
class Heir extends Lamp {
  Heir() { super(1, 2); }
  void use(Heir other) { on(); other.on(); Runnable later = () -> this.on(); }
  class Inner { int use() { return watts; } }
}`,
    'b/Nameless.java': `package b;
class Nameless { Object make() { return new a.Lamp(1, 2) { { on(); } }; } }`,
  }));

test('PHP: a protected member serves related classes, and a private one of a trait its users', () =>
  checkMarks({
    'a.php': `<?php
class Lamp {
  «public¦private» $watts;
  public «¦private(set) »int $volts;
  «public¦private» const MAX = 1;
  «public¦protected» function on() {}
  function __construct(«public¦protected» $hue = 0) {}
}
class Magic { «public¦private» $watts; function __get($name) {} }
trait Shines { «public¦private» function shine() {} }`,
    'b.php': `<?php
function show(Lamp $lamp, Magic $magic) {
  echo $lamp->watts; // ✗
  echo $lamp->volts;
  echo $lamp->hue; // ✗
  echo Lamp::MAX; // ✗
  $lamp->on(); // ✗
  echo $magic->watts;
}
class Heir extends Lamp {
  use Shines;
  function join(Lamp $other) { $other->on(); $this->on(); $this->shine(); }
}
trait Joins { function join(Lamp $other) { $other->on(); } }`,
  }));

test('Ruby: a private method takes no receiver', () =>
  checkMarks({
    'a.rb': `class Lamp
  def same?(other) = Lamp.new.watts
  «¦private»
  def off; end
  def on; end
  «¦public :on»
  «¦protected»
  def watts; end
end`,
    'b.rb': `require_relative 'a'
lamp = Lamp.new
lamp.off # ✗
lamp.on
lamp.watts # ✗
lamp.send(:off)
class Heir < Lamp
  def use = off && self.off
end`,
  }));

test('TypeScript: brackets and plain JavaScript pass by what is protected', () =>
  checkMarks({
    'a.ts': `export class Lamp { «¦private »watts = 1; «¦protected »hue = 1; «¦protected »on() {} «¦private »constructor() {} }`,
    'b.ts': `import { Lamp } from './a';
function use(lamp: Lamp) {
  lamp.watts; // ✗
  lamp.hue; // ✗
  lamp.on(); // ✗
  lamp['watts'];
  lamp['on']();
  new Lamp(); // ✗
}`,
    'c.js': `import { Lamp } from './a';\n/** @param {Lamp} lamp */\nconst use = (lamp) => lamp.on();`,
  }));
