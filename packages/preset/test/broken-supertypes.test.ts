import { checkMarks } from './marked-breaks.js';

test.each(
  Object.entries({
    'a.py': 'class «C¦D»: pass\nclass F(C): pass # ✗\n',
    'a.ts':
      'export class «C¦D» {}\nclass F extends C {} // ✗\ninterface «I¦J» {}\nclass G implements I {} // ✗\ninterface K extends I {} // ✗',
    'a.js': 'export class «C¦D» {}\nclass F extends C {} // ✗',
    'a.rb': 'class «C¦D»; end\nclass F < C; end # ✗\nmodule «M¦N»; end\nclass G\n  include M # ✗\nend',
    'a.php':
      '<?php class «C¦D» {}\nclass F extends C {} // ✗\ninterface «I¦J» {}\nclass G implements I {} // ✗\n' +
      'trait «T¦U» {}\nclass H { use T; } // ✗',
    'a.kt': 'open class «C¦D»\nclass F : C() // ✗\ninterface «I¦J»\nclass G : I // ✗',
    'a.cs': 'class «C¦D» {}\nclass F : C {} // ✗',
    'a.cpp': 'class «C¦D» {};\nclass F : public C {}; // ✗',
    'a.rs': 'trait «C¦D» {}\nstruct F;\nimpl C for F { fn f() {} } // ✗\ntrait E: C {} // ✗',
    'a.dart': 'class «C¦D» {}\nclass F extends C {} // ✗',
    'a.scala': 'class «C¦D»\nclass F extends C // ✗',
    'a.sol': 'contract «C¦D» {}\ncontract F is C {} // ✗',
    'a.m': '@interface «C¦D»\n@end\n@interface F : C // ✗\n@end',
  }),
)('a supertype that is renamed, in %s', (path, text) => checkMarks({ [path]: text }));

test('a supertype that another module no longer has, and one that is now imported', () =>
  checkMarks({
    'shapes.py': 'class «Shape¦Figure»: pass\n',
    'disc.py': 'import shapes\nclass Disc(shapes.Shape): pass # ✗\n',
    'box.py': '«class Base: pass¦from other import Base»\nclass Box(Base): pass\n',
    'box.ts': "«class Base {}¦import { Base } from 'other';»\nclass Box extends Base {}\nclass Oops extends Error {}",
  }));

test('Java: what a deleted class lent, and its name in an anonymous class', () =>
  checkMarks({
    'Top.java': 'class Top { void top() {} }\nclass Limits { static int MAX; }',
    'Mid.java': '«class Mid extends Top { static int count; static class Part {} void mid() {} }¦»',
    'Low.java': `import static Limits.*;
class Low extends Mid { // ✗
  void mid() { super.mid(); } // ✗
  void use() { top(); } // ✗
}`,
    'Job.java': `class Job { Object job = new org.other.Task() {
  int run() { return Mid.count; } // ✗
  Mid.Part part; // ✗
}; }`,
  }));
