import { forNames } from '@crg/tree-sitter';

const methods = (result: string, names: string): string =>
  forNames(names, (name) => `${result} ${name}(params object[] a) {}`);
const filters = (result: string, names: string): string =>
  forNames(names, (name) => `${result} ${name}(Func<T, object> test = null) {}`);

/**
 * One file stands for `System` and the commonest packages. LINQ's operators are written as members of `IEnumerable<T>`.
 */
const system = `
class Object { string ToString() {} bool Equals(object other) {} int GetHashCode() {} Type GetType() {} }
${forNames('Type Boolean Char Int32 Int64 Double', (name) => `class ${name} {}`)}
class String : IEnumerable<char> {
  int Length;
  ${methods('string', 'Format Join Concat Replace Substring Trim TrimStart TrimEnd ToLower ToUpper ToLowerInvariant ToUpperInvariant')}
  ${methods('string[]', 'Split')}
}
class Exception { string Message; Exception InnerException; }
interface IDisposable { void Dispose(); }
interface IEnumerator<T> { T Current { get; } bool MoveNext(); }
interface IEnumerable<T> {
  IEnumerator<T> GetEnumerator();
  ${filters('T', 'First FirstOrDefault Last LastOrDefault Single SingleOrDefault MinBy MaxBy Find')}
  ${filters('IEnumerable<T>', 'Where TakeWhile SkipWhile OrderBy OrderByDescending ThenBy ThenByDescending DistinctBy FindAll')}
  ${filters('bool', 'Any All Exists')} ${filters('int', 'Sum ForEach RemoveAll')}
  ${methods('IEnumerable<T>', 'Append AsEnumerable Concat Distinct Except Reverse Skip Take Union')}
  ${filters('Task<T>', 'FirstAsync FirstOrDefaultAsync SingleAsync SingleOrDefaultAsync')} ${methods('Task<List<T>>', 'ToListAsync')}
  ${methods('T', 'ElementAt')} ${methods('List<T>', 'ToList')} ${methods('T[]', 'ToArray')}
  IEnumerable<R> Select<R>(Func<T, R> change) {}
  IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> change) {}
  IEnumerable<R> OfType<R>() {}
  IEnumerable<R> Cast<R>() {}
  IEnumerable<IGrouping<K, T>> GroupBy<K>(Func<T, K> key) {}
  Dictionary<K, T> ToDictionary<K>(Func<T, K> key) {}
  Dictionary<K, V> ToDictionary<K, V>(Func<T, K> key, Func<T, V> value) {}
}
interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } }
interface IReadOnlyCollection<T> : IEnumerable<T> { int Count { get; } int Length { get; } }
interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int index] { get; } }
interface ICollection<T> : IReadOnlyCollection<T> { ${methods('void', 'Add AddRange Clear Contains Remove')} }
interface IList<T> : ICollection<T>, IReadOnlyList<T> {}
${forNames('IAsyncEnumerable IQueryable ISet DbSet', (name) => `interface ${name}<T> : ICollection<T> {}`)}
${forNames('Array List Collection ReadOnlyCollection', (name) => `class ${name}<T> : IList<T> {}`)}
${forNames('Span ReadOnlySpan ImmutableArray ImmutableList', (name) => `class ${name}<T> : IList<T> {}`)}
${forNames('HashSet LinkedList', (name) => `class ${name}<T> : ISet<T> {}`)}
${forNames('Queue Stack ConcurrentQueue', (name) => `class ${name}<T> : ISet<T> { ${methods('T', 'Dequeue Peek Pop')} }`)}
class KeyValuePair<K, V> { K Key; V Value; K Item1; V Item2; }
interface IReadOnlyDictionary<K, V> : IEnumerable<KeyValuePair<K, V>> {
  V this[K key] { get; }
  ICollection<K> Keys { get; }
  ICollection<V> Values { get; }
  bool TryGetValue(K key, out V value) {}
  ${methods('V', 'GetOrAdd GetValueOrDefault')} ${methods('void', 'Add Clear ContainsKey Remove')}
}
interface IDictionary<K, V> : IReadOnlyDictionary<K, V> {}
${forNames('Dictionary SortedDictionary ConcurrentDictionary', (name) => `class ${name}<K, V> : IDictionary<K, V> {}`)}
class Lazy<T> { T Value; }
${forNames('IOptions IOptionsSnapshot', (name) => `interface ${name}<T> { T Value { get; } }`)}
class Mock<T> { T Object; ${forNames('Setup Verify', (name) => `void ${name}(Action<T> call, params object[] a) {}`)} }
interface IServiceProvider { T GetService<T>() {} T GetRequiredService<T>() {} }
class Task { static Task<T> FromResult<T>(T value) {} static Task<T> Run<T>(Func<T> work) {} }
class Task<T> : Task { T Result; Task<T> ConfigureAwait(bool keep) {} Task<T> GetAwaiter() {} T GetResult() {} }
class ValueTask<T> : Task<T> {}
delegate void Action(); delegate void Action<A>(A a); delegate void Action<A, B>(A a, B b); delegate void Action<A, B, C>(A a, B b, C c);
delegate R Func<R>(); delegate R Func<A, R>(A a); delegate R Func<A, B, R>(A a, B b); delegate R Func<A, B, C, R>(A a, B b, C c);
delegate R Func<A, B, C, D, R>(A a, B b, C c, D d);
delegate bool Predicate<T>(T value);
`;

export const library = { 'System.cs': system };
