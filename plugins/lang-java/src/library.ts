import { forNames } from '@crg/tree-sitter';

/** Methods that share a result and take any arguments. */
const methods = (result: string, names: string): string =>
  forNames(names, (name) => `${result} ${name}(Object... a) {}`);

/** Each number extends the one that it widens to. `$sum` is what arithmetic makes of it, and `$joined` of a text. */
const lang = `package java.lang;
import java.util.*; import java.util.function.*; import java.util.stream.*;
class Object { String toString() {} boolean equals(Object o) {} int hashCode() {} Class<?> getClass() {} }
class $Array<T> { T $element; int length; Iterator<T> iterator() {} T[] clone() {} }
class Class<T> { ${methods('T', 'cast newInstance')} ${methods('String', 'getName getSimpleName')} T[] getEnumConstants() {} }
class Enum implements Comparable { String name() {} int ordinal() {} }
class Boolean {} class Number {}
${Object.entries({
  Double: 'Number',
  Float: 'Double',
  Long: 'Float',
  Integer: 'Long',
  Short: 'Integer',
  Byte: 'Short',
  Character: 'Integer',
})
  .map(
    ([name, wider]) => `class ${name} extends ${wider} {
    ${/Short|Byte|Character/.test(name) ? '' : `${name} $sum;`}
    static ${name} MAX_VALUE, MIN_VALUE, NaN, NEGATIVE_INFINITY, POSITIVE_INFINITY;
    ${methods(`static ${name}`, `valueOf parse${name.replace('Integer', 'Int')}`)}
  }`,
  )
  .join('\n')}
interface CharSequence { int length(); char charAt(int index); }
class String implements CharSequence, Comparable<String> {
  ${methods('String', 'concat formatted intern repeat replace replaceAll replaceFirst strip substring toLowerCase toUpperCase trim')}
  ${methods('static String', 'format join valueOf')} ${methods('int', 'indexOf lastIndexOf')}
  ${methods('boolean', 'contains endsWith equalsIgnoreCase isBlank isEmpty matches startsWith')}
  String $joined; String[] split(Object... a) {} char[] toCharArray() {} byte[] getBytes(Object... a) {}
}
interface Appendable { Appendable append(Object o); }
class StringBuilder implements CharSequence, Appendable { ${methods('StringBuilder', 'append delete insert replace reverse')} }
class Throwable { String getMessage() {} Throwable getCause() {} }
class Exception extends Throwable {} class RuntimeException extends Exception {} class Error extends Throwable {}
interface Comparable<T> { int compareTo(T other); }
interface Runnable { void run(); }
interface AutoCloseable { void close(); }
interface Cloneable {}
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> action) {} }
class ThreadLocal<T> { T get() {} static <S> ThreadLocal<S> withInitial(Supplier<S> supplier) {} }
`;

const util = `package java.util;
import java.util.function.*; import java.util.stream.*;
interface Iterator<T> { boolean hasNext(); T next(); }
interface ListIterator<T> extends Iterator<T> { T previous(); }
interface Enumeration<T> { T nextElement(); }
interface Comparator<T> {
  int compare(T a, T b);
  ${forNames('comparing comparingInt comparingLong comparingDouble', (name) => `static <U> Comparator<U> ${name}(Function<U, ?> key) {}`)}
  default Comparator<T> thenComparing(Function<T, ?> key) {} default Comparator<T> reversed() {}
}
interface Collection<T> extends Iterable<T> {
  ${methods('default boolean', 'add addAll contains containsAll isEmpty removeAll retainAll')} default int size() {} default void clear() {}
  ${methods('default Stream<T>', 'stream parallelStream')}
  default boolean removeIf(Predicate<T> test) {} default T[] toArray(Object... a) {}
}
interface List<T> extends Collection<T> {
  ${methods('default T', 'get getFirst getLast remove removeFirst removeLast set')} ${methods('default List<T>', 'subList reversed')}
  ${methods('default int', 'indexOf lastIndexOf')} default ListIterator<T> listIterator(Object... a) {}
  default void sort(Comparator<T> order) {} default void replaceAll(UnaryOperator<T> change) {}
  static <E> List<E> of(E... items) {} static <E> List<E> copyOf(Collection<E> items) {}
}
interface Set<T> extends Collection<T> { static <E> Set<E> of(E... items) {} static <E> Set<E> copyOf(Collection<E> items) {} }
interface SortedSet<T> extends Set<T> { ${methods('default T', 'first last')} }
interface NavigableSet<T> extends SortedSet<T> { ${methods('default T', 'ceiling floor higher lower pollFirst pollLast')} }
interface Queue<T> extends Collection<T> { ${methods('default T', 'element peek poll remove')} }
interface Deque<T> extends Queue<T> {
  ${methods('default T', 'getFirst getLast peekFirst peekLast pollFirst pollLast pop removeFirst removeLast')}
  default Iterator<T> descendingIterator() {}
}
interface Map<K, V> {
  interface Entry<K, V> { K getKey(); V getValue(); }
  ${methods('default V', 'get getOrDefault put putIfAbsent remove replace')}
  ${methods('default boolean', 'containsKey containsValue isEmpty')}
  default Set<K> keySet() {} default Collection<V> values() {} default Set<Entry<K, V>> entrySet() {} default int size() {}
  default void forEach(BiConsumer<K, V> action) {} default V computeIfAbsent(K key, Function<K, V> make) {}
  default V compute(K key, BiFunction<K, V, V> change) {} default V computeIfPresent(K key, BiFunction<K, V, V> change) {}
  default V merge(K key, V value, BiFunction<V, V, V> join) {}
  static <A, B> Map<A, B> of(A key, B value, Object... more) {} static <A, B> Map<A, B> copyOf(Map<A, B> map) {}
}
interface SortedMap<K, V> extends Map<K, V> { ${methods('default K', 'firstKey lastKey')} }
interface NavigableMap<K, V> extends SortedMap<K, V> {
  ${methods('default Map.Entry<K, V>', 'ceilingEntry firstEntry floorEntry lastEntry')}
}
${Object.entries({
  AbstractCollection: 'Collection<T>',
  AbstractList: 'List<T>',
  AbstractSet: 'Set<T>',
  ArrayList: 'List<T>',
  Vector: 'List<T>',
  LinkedList: 'List<T>, Deque<T>',
  Stack: 'List<T>, Deque<T>',
  ArrayDeque: 'Deque<T>',
  PriorityQueue: 'Queue<T>',
  HashSet: 'Set<T>',
  LinkedHashSet: 'Set<T>',
  EnumSet: 'Set<T>',
  TreeSet: 'NavigableSet<T>',
})
  .map(([name, supertypes]) => `class ${name}<T> implements ${supertypes} { ${name}(Collection<T>... items) {} }`)
  .join('\n')}
${'AbstractMap HashMap LinkedHashMap IdentityHashMap WeakHashMap EnumMap Hashtable'
  .split(' ')
  .map((name) => `class ${name}<K, V> implements Map<K, V> { ${name}(Map<K, V>... items) {} }`)
  .join('\n')}
class TreeMap<K, V> implements NavigableMap<K, V> {}
class Optional<T> {
  static <E> Optional<E> of(E value) {} static <E> Optional<E> ofNullable(E value) {}
  ${methods('T', 'get orElse orElseGet orElseThrow')} ${methods('boolean', 'isEmpty isPresent')} Optional<T> or(Object other) {}
  Optional<T> filter(Predicate<T> test) {} <R> Optional<R> map(Function<T, R> change) {} Stream<T> stream() {}
  <R> Optional<R> flatMap(Function<T, Optional<R>> change) {}
  void ifPresent(Consumer<T> action) {} void ifPresentOrElse(Consumer<T> action, Runnable otherwise) {}
}
class Objects { static <T> T requireNonNull(T value, Object... message) {} static <T> T requireNonNullElse(T value, T other) {} }
class Arrays {
  static <T> List<T> asList(T... items) {} static <T> Stream<T> stream(T[] items) {} static <T> T[] copyOf(T[] items, int length) {}
  static <T> void sort(T[] items, Comparator<T> order) {}
}
class Collections {
  static <T> List<T> singletonList(T item) {} static <T> Set<T> singleton(T item) {}
  static <T> void sort(List<T> items, Comparator<T> order) {}
  static <T> List<T> unmodifiableList(List<T> items) {} static <T> Set<T> unmodifiableSet(Set<T> items) {}
  static <K, V> Map<K, V> unmodifiableMap(Map<K, V> items) {}
}
`;

const functions = `package java.util.function;
interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T a, U b); }
interface Predicate<T> { boolean test(T value); }
interface BiPredicate<T, U> { boolean test(T a, U b); }
interface Function<T, R> { R apply(T value); }
interface BiFunction<T, U, R> { R apply(T a, U b); }
interface IntFunction<R> { R apply(int value); }
interface ToIntFunction<T> { int applyAsInt(T value); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
`;

const stream = `package java.util.stream;
import java.util.*; import java.util.function.*;
class Stream<T> {
  static <E> Stream<E> of(E... items) {} static <E> Stream<E> concat(Stream<E> a, Stream<E> b) {}
  ${methods('Stream<T>', 'distinct limit parallel sequential skip')} ${methods('Optional<T>', 'findAny findFirst')}
  ${forNames('filter takeWhile dropWhile', (name) => `Stream<T> ${name}(Predicate<T> test) {}`)}
  ${forNames('allMatch anyMatch noneMatch', (name) => `boolean ${name}(Predicate<T> test) {}`)}
  ${forNames('forEach forEachOrdered peek', (name) => `Stream<T> ${name}(Consumer<T> action) {}`)}
  ${forNames('map mapToObj mapToInt mapToLong mapToDouble', (name) => `<R> Stream<R> ${name}(Function<T, R> change) {}`)}
  ${forNames('min max', (name) => `Optional<T> ${name}(Comparator<T> order) {}`)}
  <R> Stream<R> flatMap(Function<T, Stream<R>> change) {} Stream<T> sorted() {} Stream<T> sorted(Comparator<T> order) {}
  Optional<T> reduce(BinaryOperator<T> join) {} T reduce(T start, BinaryOperator<T> join) {}
  List<T> toList() {} T[] toArray(Object... a) {} Iterator<T> iterator() {} <R> R collect(Collector<T, ?, R> collector) {}
}
class Collector<T, A, R> {}
class Collectors {
  static <T> Collector<T, ?, List<T>> toList() {} static <T> Collector<T, ?, Set<T>> toSet() {}
  static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> key, Function<T, V> value, Object... more) {}
  static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<T, K> key, Object... more) {}
}
`;

const concurrent = `package java.util.concurrent;
import java.util.*; import java.util.function.*;
interface Callable<T> { T call(); }
interface Future<T> { T get(Object... a); }
interface ConcurrentMap<K, V> extends Map<K, V> {}
interface BlockingQueue<T> extends Queue<T> { T take(); }
class ConcurrentHashMap<K, V> implements ConcurrentMap<K, V> {}
class CopyOnWriteArrayList<T> implements List<T> {}
class CompletableFuture<T> implements Future<T> {
  T join() {} static <U> CompletableFuture<U> supplyAsync(Supplier<U> work, Object... a) {}
  <R> CompletableFuture<R> thenApply(Function<T, R> next) {} <R> CompletableFuture<R> thenCompose(Function<T, CompletableFuture<R>> next) {}
  CompletableFuture<?> thenAccept(Consumer<T> next) {} CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> next) {}
}
`;

export const library = {
  'lang.java': lang,
  'util.java': util,
  'function.java': functions,
  'stream.java': stream,
  'concurrent.java': concurrent,
  'atomic.java': `package java.util.concurrent.atomic; class AtomicReference<T> { ${methods('T', 'get getAndSet updateAndGet')} }`,
  'ref.java': `package java.lang.ref; ${forNames('Reference WeakReference SoftReference', (name) => `class ${name}<T> { T get() {} }`)}`,
};
