const VALUE = 'Serializable|Comparable|Cloneable|Constable|ConstantDesc';
const COLLECTION = `${VALUE}|Iterable|RandomAccess|Dictionary|Vector|.*(Collection|List|Set|SetView|Map|Queue|Deque)`;
const CLOSEABLE = '(Auto)?Closeable|Flushable';

const all = (names: string, supertypes: string): [string, string][] =>
  names.split(' ').map((name) => [name, supertypes]);

/** A pattern may take in more than a type extends, and never less. The library lets some types stand for their kin. */
export const STANDARD_SUPERTYPES = Object.fromEntries([
  ...all('Object $Array Boolean String CharSequence Appendable Enum Comparable Cloneable Serializable', VALUE),
  ...all('Number Double Float Long Integer Short Byte Character BigDecimal BigInteger', `${VALUE}|Number`),
  ...all('AtomicInteger AtomicLong AtomicBoolean AtomicReference', `${VALUE}|Number`),
  ...all('UUID Locale Currency Date Calendar TimeZone URI URL File Charset Pattern BitSet', VALUE),
  ...all('StringBuilder StringBuffer', `${VALUE}|CharSequence|Appendable`),
  ...all('Iterable Collection List Set SortedSet NavigableSet Queue Deque Map SortedMap NavigableMap', COLLECTION),
  ...all('ArrayList LinkedList ArrayDeque PriorityQueue HashSet LinkedHashSet TreeSet EnumSet', COLLECTION),
  ...all('HashMap LinkedHashMap TreeMap EnumMap ConcurrentMap ConcurrentHashMap', COLLECTION),
  ...all('Iterator ListIterator Enumeration Comparator Entry', '.*Iterator|Of[A-Z].*'),
  ...all('Runnable Callable Supplier Consumer BiConsumer Predicate Function BiFunction AutoCloseable', ''),
  ...all('Optional', 'Optional.*'),
  ...all('Stream', '.*Stream|AutoCloseable'),
  ...all('Future CompletableFuture', 'CompletionStage'),
  ...all('Class', `${VALUE}|Type|AnnotatedElement|GenericDeclaration|TypeDescriptor|OfField`),
  ...all('Throwable Exception RuntimeException Error', VALUE),
  ...all('IOException IllegalArgumentException IllegalStateException', `${VALUE}|Throwable|(Runtime)?Exception`),
  ...all('Thread', 'Runnable'),
  ...all('Path', `${VALUE}|Iterable|Watchable`),
  ...all('Matcher', 'MatchResult'),
  ...all('ByteBuffer', `${VALUE}|Buffer`),
  ...all('Closeable InputStream OutputStream Reader Writer', `${CLOSEABLE}|Readable|Appendable`),
  ...all('Instant Duration Period LocalDate LocalTime LocalDateTime', `${VALUE}|Temporal.*|Chrono.*`),
  ...all('ZonedDateTime OffsetDateTime ZoneId', `${VALUE}|Temporal.*|Chrono.*`),
]);
