import { forNames } from '@crg/tree-sitter';

/** The fields that hold a companion's supertypes. */
export const COMPANION_BASE = '<companion>';

const methods = (names: string, signature: string, generics = ''): string =>
  forNames(names, (name) => `fun ${generics} ${name}${signature} {}`);
const returning = (type: string, names: string): string => methods(names, `(vararg a: Any): ${type}`);
const testing = (type: string, names: string): string => methods(names, `(test: (T) -> Any = null): ${type}`);
const aliases = (names: string, generics: string, type: string): string =>
  forNames(names, (name) => `typealias ${name}${generics} = ${type}${generics}`);
const heirs = (names: string, bases: string): string =>
  forNames(names, (name) => `class ${name}<T> : ${bases.replaceAll(' ', '<T>, ')}<T>`);

/** `Iterable` has the members and extension functions of all collections. */
const standard = `package kotlin
class Any {
  fun toString(): String {}
  fun hashCode(): Int {}
  fun equals(other: Any): Boolean {}
}
${forNames('Int Double Char', (name) => `class ${name} {\n${returning(name, 'plus minus times div rem')}\n}`)}
class Boolean
${aliases('Long Short Byte', '', 'Int')}
${aliases('Float', '', 'Double')}
class String {
  ${returning('String', 'drop dropLast lowercase padEnd plus removePrefix')}
  ${returning('String', 'removeSuffix repeat replace substring take trim trimIndent trimMargin uppercase')}
  ${returning('List<String>', 'lines split')}
}
class StringBuilder {
  ${returning('StringBuilder', 'append appendLine')}
}
class Pair<A, B>(val first: A, val second: B) {
  fun component1(): A {}
  fun component2(): B {}
}
class Throwable(val message: String, val cause: Throwable)
class Lazy<T>(val value: T)
class Iterator<T> {
  fun next(): T {}
}
class Iterable<T> {
  fun iterator(): Iterator<T> {}
  ${returning('T', 'component1 component2 elementAt get getOrNull removeAt removeFirst removeLast')}
  ${returning('List<T>', 'asList asReversed distinct drop dropLast filterNotNull plus reversed sorted subList take takeLast')}
  ${returning('List<T>', 'minus toList')}
  ${forNames('MutableList MutableSet Set', (type) => returning(`${type}<T>`, `to${type}`))}
  ${returning('Array<T>', 'toTypedArray')}
  ${returning('Sequence<T>', 'asSequence')}
  ${returning('Boolean', 'add addAll clear contains isEmpty isNotEmpty remove')}
  ${testing('T', 'find findLast first firstOrNull last lastOrNull maxByOrNull minByOrNull single singleOrNull')}
  ${testing('List<T>', 'distinctBy dropWhile filter filterNot onEach sortedBy sortedByDescending takeWhile')}
  ${testing('Boolean', 'all any forEach none')}
  ${testing('Int', 'count indexOfFirst maxOf sumOf')}
  ${methods('map mapNotNull', '(change: (T) -> R): List<R>', '<R>')}
  ${methods('mapIndexed forEachIndexed', '(change: (Int, T) -> R): List<R>', '<R>')}
  fun <R> flatMap(change: (T) -> Iterable<R>): List<R> {}
  fun <R> filterIsInstance(): List<R> {}
  fun <R> fold(start: R, join: (R, T) -> R): R {}
  fun <K> groupBy(key: (T) -> K): Map<K, List<T>> {}
  fun <K> associateBy(key: (T) -> K): Map<K, T> {}
  fun <V> associateWith(value: (T) -> V): Map<T, V> {}
  fun <K, V> associate(entry: (T) -> Pair<K, V>): Map<K, V> {}
  fun partition(test: (T) -> Any): Pair<List<T>, List<T>> {}
  fun withIndex(): List<Pair<Int, T>> {}
  fun joinToString(vararg a: Any, separator: Any = 0, prefix: Any = 0, postfix: Any = 0, transform: (T) -> Any = 0): String {}
}
${heirs('Collection Sequence Array', 'Iterable')}
${heirs('List Set MutableCollection', 'Collection')}
${heirs('MutableList', 'List MutableCollection')}
${heirs('MutableSet', 'Set MutableCollection')}
${heirs('ArrayList ArrayDeque', 'MutableList')}
${heirs('HashSet', 'MutableSet')}
class Entry<K, V>(val key: K, val value: V) : Pair<K, V>
class Map<K, V>(val keys: Set<K>, val values: List<V>, val entries: Set<Entry<K, V>>) : Iterable<Entry<K, V>> {
  ${returning('V', 'get getOrDefault getOrElse getOrPut getValue put remove')}
  ${returning('Map<K, V>', 'toMap toMutableMap')}
  fun <R> mapValues(change: (Entry<K, V>) -> R): Map<K, R> {}
  fun filterValues(test: (V) -> Any): Map<K, V> {}
}
${forNames('MutableMap HashMap LinkedHashMap', (name) => `class ${name}<K, V> : Map<K, V>`)}
${methods('listOf listOfNotNull mutableListOf arrayListOf emptyList sequenceOf', '(vararg items: T): MutableList<T>', '<T>')}
${methods('setOf mutableSetOf emptySet', '(vararg items: T): MutableSet<T>', '<T>')}
${methods('arrayOf emptyArray', '(vararg items: T): Array<T>', '<T>')}
${methods('mapOf mutableMapOf emptyMap', '(vararg entries: Pair<K, V>): MutableMap<K, V>', '<K, V>')}
${methods('requireNotNull checkNotNull', '(value: T, message: Any = 0): T', '<T>')}
class Result<T> {
  ${returning('T', 'getOrDefault getOrElse getOrNull getOrThrow')}
  ${methods('map mapCatching', '(change: (T) -> R): Result<R>', '<R>')}
  fun onSuccess(action: (T) -> Any): Result<T> {}
  fun onFailure(action: Any): Result<T> {}
}
fun <R> runCatching(block: () -> R): Result<R> {}
fun <T> lazy(mode: Any = 0, make: () -> T): Lazy<T> {}
fun <R> run(block: () -> R): R {}
fun <T, R> with(receiver: T, block: T.() -> R): R {}
fun buildString(block: StringBuilder.() -> Any): String {}
fun <T, B> T.to(other: B): Pair<T, B> {}
fun <T, R> T.let(block: (T) -> R): R {}
fun <T, R> T.use(block: (T) -> R): R {}
fun <T, R> T.run(block: T.() -> R): R {}
fun <T> T.apply(block: T.() -> Any): T {}
${forNames('also takeIf takeUnless', (name) => `fun <T> T.${name}(block: (T) -> Any): T {}`)}
`;

const continuations = `package kotlin.coroutines
class CoroutineContext {
  ${returning('CoroutineContext', 'plus minusKey')}
}
class Continuation<T>(val context: CoroutineContext)
val coroutineContext: CoroutineContext
fun <T> suspendCoroutine(block: (Continuation<T>) -> Any): T {}
`;

const coroutines = `package kotlinx.coroutines
class Deferred<T> {
  fun await(): T {}
}
${methods('withContext withTimeout runBlocking coroutineScope supervisorScope', '(context: Any = 0, block: () -> R): R', '<R>')}
fun <R> async(context: Any = 0, block: () -> R): Deferred<R> {}
`;

const flows = `package kotlinx.coroutines.flow
class Flow<T> {
  ${testing('T', 'first firstOrNull single')}
  ${testing('Flow<T>', 'collect collectLatest filter onEach')}
  ${methods('map mapNotNull', '(change: (T) -> R): Flow<R>', '<R>')}
}
${forNames('StateFlow SharedFlow', (name) => `class ${name}<T>(val value: T) : Flow<T>`)}
class MutableStateFlow<T>(val value: T) : StateFlow<T>
`;

export const library = {
  'standard.kt': standard,
  'continuations.kt': continuations,
  'coroutines.kt': coroutines,
  'flow.kt': flows,
};
