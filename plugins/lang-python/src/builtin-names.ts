/** Those that the library leaves out. */
export const BUILTIN_NAMES = String.raw`
  abs aiter all anext any ascii bin breakpoint bytearray callable chr classmethod compile complex delattr dir divmod
  eval exec format [gs]etattr globals hasattr hash hex id input isinstance issubclass len locals memoryview oct open
  ord pow print property range round slice staticmethod sum super type vars NotImplemented Ellipsis
  (Base)?ExceptionGroup GeneratorExit KeyboardInterrupt SystemExit Stop(Async)?Iteration
  (Arithmetic|Assertion|Attribute|BlockingIO|BrokenPipe|Buffer|ChildProcess|EOF|Environment)Error
  (Connection(Aborted|Refused|Reset)?|File(Exists|NotFound)|FloatingPoint|IO|Import|Indentation)Error
  (Index|Interrupted|(Is|Not)ADirectory|Key|Lookup|Memory|ModuleNotFound|Name|NotImplemented|OS)Error
  (Overflow|Permission|ProcessLookup|Recursion|Reference|Runtime|Syntax|System|Tab|Timeout|Type)Error
  (UnboundLocal|Unicode(Decode|Encode|Translate)?|Value|Windows|ZeroDivision)Error
  (Bytes|(Pending)?Deprecation|Encoding|Future|Import|Resource|Runtime|Syntax|Unicode|User)?Warning`;
