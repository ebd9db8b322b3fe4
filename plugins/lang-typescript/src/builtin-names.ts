/** Those that the library leaves out, of the browser's the ones that are most often shimmed. */
export const BUILTIN_NAMES = String.raw`
  (HTML|SVG)\w*Element (CSS|DOM|IDB|RTC|WebGL)[A-Z]\w+ (Intersection|Mutation|Performance|Resize)Observer\w*
  (request|cancel)(AnimationFrame|IdleCallback) (Add)?EventListener\w* EventTarget matchMedia
  (Custom|Keyboard|Mouse|Pointer|Submit|Touch)?Event (Readable|Transform|Writable)Stream\w* (Async)?Disposable\w*
  (Request|Response|Headers|Body)Init BroadcastChannel ClipboardItem WebSocket`;
