import { forNames } from '@crg/tree-sitter';

/** The field that holds what a type's `Deref` leads to. */
export const DEREF_TARGET = '<deref>';

/** The field that holds what awaiting a type gives. */
export const FUTURE_OUTPUT = '<await>';

const methods = (names: string, signature: string): string => forNames(names, (name) => `fn ${name}${signature} {}`);

/** A loop yields the field `item`, and indexing the field `element`. `Vec` also stands for slices and arrays. */
const std = `
struct Anything;
impl Anything { ${methods('clone to_owned', '(&self) -> Self')} fn default() -> Self {} fn to_string(&self) -> String {} }
struct Number; struct Boolean; struct String;
impl String {
  fn new() -> String {}
  fn from<S>(source: S) -> String {}
  ${methods('as_str trim to_lowercase', '(&self) -> String')}
}

enum Option<T> { Some(T), None }
fn Some<T>(value: T) -> Option<T> {}
impl<T> Option<T> {
  ${methods('unwrap expect unwrap_or unwrap_or_default unwrap_or_else get_or_insert get_or_insert_with insert', '(self) -> T')}
  ${methods('as_ref as_mut as_deref as_deref_mut cloned copied take or or_else replace', '(self) -> Option<T>')}
  ${methods('ok_or ok_or_else context with_context', '(self) -> Result<T>')}
  ${methods('filter is_some_and is_none_or inspect', '(self, f: fn(T)) -> Option<T>')}
  ${methods('iter iter_mut into_iter', '(self) -> Iterator<T>')}
  fn map<R>(self, f: fn(T) -> R) -> Option<R> {}
  fn and_then<R>(self, f: fn(T) -> R) -> R {}
  ${methods('map_or map_or_else', '<R>(self, other: (), f: fn(T) -> R) -> R')}
}

enum Result<T, E> { Ok(T), Err(E) }
fn Ok<T>(value: T) -> Result<T> {}
impl<T, E> Result<T, E> {
  ${methods('unwrap expect unwrap_or unwrap_or_default', '(self) -> T')}
  ${methods('as_ref as_mut context with_context', '(self) -> Result<T, E>')}
  ${methods('map_err or_else', '(self, f: fn(E)) -> Result<T>')}
  fn unwrap_or_else(self, f: fn(E)) -> T {}
  fn unwrap_err(self) -> E {}
  fn ok(self) -> Option<T> {}
  fn err(self) -> Option<E> {}
  fn map<R>(self, f: fn(T) -> R) -> Result<R, E> {}
  fn and_then<R>(self, f: fn(T) -> R) -> R {}
}

struct Iterator<T> { item: T }
type IntoIterator<T> = Iterator<T>;
impl<T> Iterator<T> {
  ${methods('iter into_iter rev cloned copied skip take chain peekable by_ref step_by fuse', '(self) -> Iterator<T>')}
  ${methods('filter take_while skip_while inspect', '(self, f: fn(T)) -> Iterator<T>')}
  ${methods('next next_back last nth peek max min', '(self) -> Option<T>')}
  ${methods('find max_by_key min_by_key', '(self, f: fn(T)) -> Option<T>')}
  ${methods('any all for_each try_for_each position', '(self, f: fn(T))')}
  fn map<R>(self, f: fn(T) -> R) -> Iterator<R> {}
  fn filter_map<R>(self, f: fn(T) -> Option<R>) -> Iterator<R> {}
  fn find_map<R>(self, f: fn(T) -> R) -> R {}
  fn flat_map<R>(self, f: fn(T) -> Iterator<R>) -> Iterator<R> {}
  fn fold<A>(self, start: A, f: fn(A, T)) -> A {}
  fn enumerate(self) -> Iterator<(usize, T)> {}
  fn zip<U>(self, other: Iterator<U>) -> Iterator<(T, U)> {}
  fn collect<C>(self) -> C {}
}

struct Vec<T> { item: T, element: T }
${forNames('VecDeque HashSet BTreeSet BinaryHeap LinkedList', (name) => `type ${name}<T> = Vec<T>;`)}
impl<T> Vec<T> {
  ${methods('new with_capacity', '() -> Vec<T>')}
  fn from<S>(source: S) -> Vec<T> {}
  ${methods('iter iter_mut into_iter drain', '(self) -> Iterator<T>')}
  ${methods('get get_mut first last first_mut last_mut pop pop_front pop_back front back', '(self) -> Option<T>')}
  ${methods('as_slice as_mut_slice to_vec split_off', '(self) -> Vec<T>')}
  ${methods('remove swap_remove', '(self) -> T')}
  ${methods('retain sort_by_key sort_unstable_by_key', '(self, f: fn(T))')}
  ${methods('sort_by sort_unstable_by', '(self, f: fn(T, T))')}
  ${methods('push len is_empty clear extend insert contains', '(self)')}
}

struct HashMap<K, V> { item: (K, V), element: V }
type BTreeMap<K, V> = HashMap<K, V>;
impl<K, V> HashMap<K, V> {
  fn new() -> HashMap<K, V> {}
  ${methods('get get_mut remove insert', '(self) -> Option<V>')}
  ${methods('iter iter_mut into_iter drain', '(self) -> Iterator<(K, V)>')}
  ${methods('values values_mut into_values', '(self) -> Iterator<V>')}
  ${methods('keys into_keys', '(self) -> Iterator<K>')}
  fn entry(self) -> Slot<V> {}
}
struct Slot<V>;
impl<V> Slot<V> { ${methods('or_insert or_insert_with or_default', '(self) -> V')} }

struct Mutex<T>;
${forNames('RwLock RefCell OnceLock OnceCell', (name) => `type ${name}<T> = Mutex<T>;`)}
impl<T> Mutex<T> {
  fn new<U>(value: U) -> Mutex<U> {}
  ${methods('lock try_lock read write', '(self) -> Result<T>')}
  ${methods('borrow borrow_mut get_or_init', '(self) -> T')}
}
${methods('take replace', '<T>(place: T) -> T')}
`;

export const library = { 'std.rs': std };
