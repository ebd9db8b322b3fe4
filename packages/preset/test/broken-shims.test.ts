import { checkMarks } from './marked-breaks.js';

test('a shim that gives way to what the language has', () =>
  checkMarks({
    'a.py': `«FileNotFoundError = OSError
def range(n): ...
def callable(f): ...
def own(): ...¦»
FileNotFoundError, range(1), callable(1) # ⁇
own() # ✗`,
    'b.ts': `«function fetch(url: string) {}
function structuredClone(value: unknown) {}
function requestIdleCallback(work: unknown) {}
class AbortController {}
interface AddEventListenerOptions {}
interface HTMLDialogElement {}
type Awaited<T> = T;
type NoInfer<T> = T;
function own() {}¦»
fetch('a'), structuredClone(1), requestIdleCallback(1), new AbortController(); // ⁇
export let all: [AddEventListenerOptions, HTMLDialogElement, Awaited<1>, NoInfer<1>]; // ⁇
own(); // ✗`,
    'go.mod': 'module m',
    'c.go': `package m
«func min(a, b int) int { return a }
func max(a, b int) int { return a }
func clear(a []int) {}
type any interface{}
type comparable interface{}
func own() {}¦»
func run[T comparable](x any) { // ⁇
  clear(nil); println(min(1, 2), max(1, 2))
  own() // ✗
}`,
    'Record.java': '«class Record {} class AutoCloseable {} class Own {}¦»',
    'D.java': `class D { Record a; AutoCloseable b; // ⁇
  Own c; // ✗
}`,
    'e.php': `<?php
«function str_contains($a, $b) {}
function array_is_list($a) {}
interface Stringable {}
function own() {}¦»
str_contains('a', 'b'); array_is_list([]); class E implements Stringable {} // ⁇
own(); // ✗`,
    'f.rb': `«def require_relative(path); end
class Set; end
class Data; end
class Own; end¦»
require_relative('a'); Set.new; Data.define(:a) # ⁇
Own.new # ✗`,
    'g.c': `«static char *strdup(const char *s) { return 0; }
static int strnlen(const char *s, int n) { return 0; }
static void own(void) {}¦»
void run(void) { strdup("a"); strnlen("a", 1); // ⁇
  own(); // ✗
}`,
    'h.kt': `«fun <T> buildList(fill: () -> T) {}
fun maxOf(a: Int, b: Int) {}
fun own() {}¦»
fun run() { buildList { 1 }; maxOf(1, 2) // ⁇
  own() // ✗
}`,
    'i.rs': `«fn size_of() {}
trait TryFrom {}
fn own() {}¦»
fn run<T: TryFrom>() { size_of(); // ⁇
  own(); // ✗
}`,
  }));

test('an import of a shim that is gone is broken all the same', () =>
  checkMarks({
    'compat.py': '«def callable(f): ...¦»\nv = 1',
    'a.py': 'from compat import callable # ✗\ncallable(1) # ✗',
    'b.py': 'import compat\ncompat.callable(1) # ✗',
  }));

test("a name that was another function's own did not work here", () =>
  checkMarks({
    'a.py': `def one():
    class Lamp: ...
    def light(lamp: Lamp): ...
    return Lamp
«¦def two(lamp: Lamp): ...»`,
  }));

test('a class method that gives Self gives an instance', () =>
  checkMarks({
    'a.py': `from typing import Self
class Lamp:
    @classmethod
    def parse(cls) -> Self: ...
    def light(self): ...
    def dim(self«¦, level»): ...`,
    'b.py': `from a import Lamp
Lamp.parse().light()
Lamp.parse().dim() # ✗`,
  }));
