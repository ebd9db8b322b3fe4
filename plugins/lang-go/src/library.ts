const SCALARS =
  'bool string byte rune int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64'.split(' ');

/** The language's own types have no members but those that stand for its operators. */
export const BUILTIN_MEMBERS = {
  ...Object.fromEntries([...SCALARS, '_slice', '_map', '_chan', 'any'].map((name) => [name, '_.*'])),
  error: 'Error',
};

/** Indexing gives `_element`, and `range` gives `_first` and `_element`. */
const builtin = `package builtin
type any interface{}
type error interface { Error() string }
${SCALARS.map((name) => `type ${name} struct{}`).join('\n')}
func min(values ...any)
func max(values ...any)
func clear(values any)
type _slice[T any] struct { _first int; _element T }
type _map[K any, V any] struct { _first K; _element V }
type _chan[T any] struct { _first T }
`;

const packages: Record<string, string> = {
  context: `
type Context interface { Deadline(); Done(); Err() error; Value(key any) any }
func Background() Context`,
  errors: 'func New(text string) error',
  fmt: `
type Stringer interface { String() string }
func Errorf(format string, values ...any) error
func Sprintf(format string, values ...any) string`,
  io: `
type Reader interface { Read(p []byte) (int, error) }
type Writer interface { Write(p []byte) (int, error) }
type Closer interface { Close() error }
type Seeker interface { Seek(offset int64, whence int) (int64, error) }
type StringWriter interface { WriteString(s string) (int, error) }
type ReaderFrom interface { ReadFrom(r Reader) (int64, error) }
type WriterTo interface { WriteTo(w Writer) (int64, error) }
type ReadCloser interface { Reader; Closer }
type WriteCloser interface { Writer; Closer }
type ReadWriter interface { Reader; Writer }
type ReadWriteCloser interface { Reader; Writer; Closer }`,
  iter: `
type Seq[T any] struct { _first T }
type Seq2[K any, V any] struct { _first K; _element V }`,
  maps: `import "iter"
func Clone[M any](m M) M
func Keys[K any, V any](m map[K]V) iter.Seq[K]
func Values[K any, V any](m map[K]V) iter.Seq[V]`,
  'net/http': `
type Handler interface { ServeHTTP(w ResponseWriter, r *Request) }
type ResponseWriter interface { Header() Header; Write(p []byte) (int, error); WriteHeader(status int) }
type Flusher interface { Flush() }
type Hijacker interface { Hijack() }
type CloseNotifier interface { CloseNotify() }
type RoundTripper interface { RoundTrip(r *Request) }
type FileSystem interface { Open(name string) }
type Header struct{}
type Request struct { Header Header }`,
  slices: `import "iter"
func Clone[S any](s S) S
func Compact[S any](s S) S
func Delete[S any](s S, from, to int) S
func DeleteFunc[S any](s S, test any) S
func Insert[S any](s S, at int, values ...any) S
func Collect[T any](items iter.Seq[T]) []T
func Sorted[T any](items iter.Seq[T]) []T
func SortedFunc[T any](items iter.Seq[T], order any) []T
func Values[T any](s []T) iter.Seq[T]
func Backward[T any](s []T) iter.Seq2[int, T]`,
  sort: 'type Interface interface { Len() int; Less(i, j int) bool; Swap(i, j int) }',
  sync: `
type Mutex struct{}
func (m *Mutex) Lock()
func (m *Mutex) Unlock()
type RWMutex struct { Mutex }
func (m *RWMutex) RLock()
func (m *RWMutex) RUnlock()
func OnceValue[T any](compute func() T) func() T`,
  'sync/atomic': `
type Pointer[T any] struct{}
func (p *Pointer[T]) Load() *T
func (p *Pointer[T]) Swap(value *T) *T`,
};

export const library: Record<string, string> = {
  'builtin/api.go': builtin,
  ...Object.fromEntries(
    Object.entries(packages).map(([path, text]) => [`${path}/api.go`, `package ${path.split('/').at(-1)}\n${text}\n`]),
  ),
};
