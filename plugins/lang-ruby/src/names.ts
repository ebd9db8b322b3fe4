/** The fields of a class that hold the modules which it extends. */
export const EXTENDED = '<extended>';

/** The field that holds what a method yields at one position. */
export const yieldedName = (method: string, position: number): string => `@${method}&${position}`;

/** Kernel's methods and the core's constants, which take over when a namesake of the repository is deleted. */
export const BUILTIN_NAMES = `abort at_exit binding caller catch eval exec exit!? fail fork format gets lambda load loop
  open pp? print printf proc putc puts raise s?rand readlines? select sleep spawn sprintf system test throw trap warn
  ARGF ARGV ENV STD(IN|OUT|ERR) RUBY_[A-Z_]+ Array (Basic)?Object Binding Class Comparable Complex Data Dir Encoding
  Enumerable Enumerator Errno Exception Fiber File Float GC Hash IO Integer Interrupt Kernel Marshal Math Method Module
  Mutex Numeric Proc Process (Sized)?Queue Ractor Random Range Rational Regexp Set Signal StopIteration String Struct
  Symbol SystemExit Thread Time Warning (Argument|Encoding|EOF|Frozen|Index|IO|Key|Load|Name|NoMatchingPattern)Error
  (NoMethod|NotImplemented|Range|Regexp|Runtime|Security|Standard|Syntax|SystemCall|Thread|Type|ZeroDivision)Error`;
