import { spell } from "./spell.ts";

const S = "this IEnumerable<T> source";

/** The operators that keep a query a query, for `IEnumerable` and again for `IQueryable`. */
const SEQUENCE_OPERATORS = `
  ${spell("Where SkipWhile TakeWhile", `static SEQ<T> $<T>(this SEQ<T> source, Func<T, bool> test); static SEQ<T> $<T>(this SEQ<T> source, Func<T, int, bool> test);`)}
  ${spell("OrderBy OrderByDescending ThenBy ThenByDescending DistinctBy", "static SEQ<T> $<T, K>(this SEQ<T> source, Func<T, K> key, ...);")}
  ${spell("Skip Take SkipLast TakeLast Distinct Reverse Order OrderDescending DefaultIfEmpty", "static SEQ<T> $<T>(this SEQ<T> source, ...);")}
  ${spell("Concat Union Except Intersect", "static SEQ<T> $<T>(this SEQ<T> source, IEnumerable<T> other, ...);")}
  ${spell("UnionBy ExceptBy IntersectBy", "static SEQ<T> $<T, K>(this SEQ<T> source, object other, Func<T, K> key, ...);")}
  ${spell("Append Prepend", "static SEQ<T> $<T>(this SEQ<T> source, T item);")}
  static SEQ<R> Select<T, R>(this SEQ<T> source, Func<T, R> map); static SEQ<R> Select<T, R>(this SEQ<T> source, Func<T, int, R> map);
  static SEQ<R> SelectMany<T, R>(this SEQ<T> source, Func<T, IEnumerable<R>> map);
  static SEQ<R> SelectMany<T, R>(this SEQ<T> source, Func<T, int, IEnumerable<R>> map);
  static SEQ<R> SelectMany<T, C, R>(this SEQ<T> source, Func<T, IEnumerable<C>> map, Func<T, C, R> result);
  static SEQ<IGrouping<K, T>> GroupBy<T, K>(this SEQ<T> source, Func<T, K> key);
  static SEQ<IGrouping<K, T>> GroupBy<T, K>(this SEQ<T> source, Func<T, K> key, IEqualityComparer<K> comparer);
  static SEQ<IGrouping<K, E>> GroupBy<T, K, E>(this SEQ<T> source, Func<T, K> key, Func<T, E> element);
  static SEQ<R> GroupBy<T, K, R>(this SEQ<T> source, Func<T, K> key, Func<K, IEnumerable<T>, R> result);
  static SEQ<R> GroupBy<T, K, E, R>(this SEQ<T> source, Func<T, K> key, Func<T, E> element, Func<K, IEnumerable<E>, R> result);
  ${spell("Join LeftJoin RightJoin", "static SEQ<R> $<T, U, K, R>(this SEQ<T> source, IEnumerable<U> other, Func<T, K> a, Func<U, K> b, Func<T, U, R> result, ...);")}
  static SEQ<R> GroupJoin<T, U, K, R>(this SEQ<T> source, IEnumerable<U> other, Func<T, K> a, Func<U, K> b, Func<T, IEnumerable<U>, R> result, ...);
`;

const DICTIONARY = `V this[K key] { get; } ICollection<K> Keys; ICollection<V> Values; int Count;
  bool TryGetValue(K key, out V value); bool ContainsKey(K key); void Add(K key, V value); bool TryAdd(K key, V value);
  bool Remove(K key, out V value); V GetValueOrDefault(K key, ...);`;

export const COLLECTIONS = `
interface IEnumerable {}
interface IEnumerable<T> : IEnumerable { IEnumerator<T> GetEnumerator(); }
interface IEnumerator<T> { T Current { get; } }
interface IAsyncEnumerable<T> { IAsyncEnumerable<T> WithCancellation(...); IAsyncEnumerable<T> ConfigureAwait(...); Task<List<T>> ToListAsync(...); }
interface IReadOnlyCollection<T> : IEnumerable<T> { int Count { get; } }
interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int i] { get; } }
interface IReadOnlySet<T> : IReadOnlyCollection<T> {}
interface ICollection<T> : IEnumerable<T> { int Count { get; } void Add(T item); bool Remove(T item); bool Contains(T item); void Clear(); }
interface IList<T> : ICollection<T> { T this[int i] { get; } void Insert(int i, T item); int IndexOf(T item); }
interface ISet<T> : ICollection<T> {}
interface IQueryable<T> : IEnumerable<T> {}
interface IOrderedQueryable<T> : IQueryable<T> {} interface IOrderedEnumerable<T> : IEnumerable<T> {}
interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } }
interface ILookup<K, T> : IEnumerable<IGrouping<K, T>> { IEnumerable<T> this[K key] { get; } }
sealed class Array<T> : IList<T>, IReadOnlyList<T> { int Length; }
class Array { static T[] Empty<T>(); static void Sort<T>(T[] items, Comparison<T> compare); static T Find<T>(T[] items, Predicate<T> test); static bool Exists<T>(T[] items, Predicate<T> test); static void ForEach<T>(T[] items, Action<T> each); static R[] ConvertAll<T, R>(T[] items, Func<T, R> map); }
${spell("Span ReadOnlySpan", "struct $<T> : IEnumerable<T> { T this[int i] { get; } int Length; $<T> Slice(...); }")}
class List<T> : IList<T>, IReadOnlyList<T> {
  List(IEnumerable<T> items); void AddRange(IEnumerable<T> items); void ForEach(Action<T> each); void Sort(Comparison<T> compare);
  T Find(Predicate<T> test); T FindLast(Predicate<T> test); List<T> FindAll(Predicate<T> test); 
  ${spell("FindIndex FindLastIndex", "int $(Predicate<T> test); int $(int start, Predicate<T> test);")}
  int RemoveAll(Predicate<T> test); bool Exists(Predicate<T> test); bool TrueForAll(Predicate<T> test);
  List<R> ConvertAll<R>(Func<T, R> map); List<T> GetRange(...); List<T> Slice(...); ReadOnlyCollection<T> AsReadOnly();
}
${spell(
  "ImmutableList ImmutableArray IImmutableList",
  `class $<T> : IList<T>, IReadOnlyList<T> {
  static $<T> Empty; $<T> Add(T item); $<T> AddRange(IEnumerable<T> items); $<T> Remove(T item); $<T> RemoveAll(Predicate<T> test); }
  class $ { static $<T> Create<T>(params T[] items); }`,
)}
${spell("Memory ReadOnlyMemory", "struct $<T> { Span<T> Span; T[] ToArray(); }")}
class LinkedListNode<T> { T Value; LinkedListNode<T> Next, Previous; }
class LinkedList<T> : ICollection<T>, IReadOnlyCollection<T> { LinkedListNode<T> First, Last; }
class PriorityQueue<T, P> { T Dequeue(); T Peek(); void Enqueue(T item, P priority); bool TryDequeue(out T item, out P priority); }
${spell("Collection ReadOnlyCollection BindingList RepeatedField", "class $<T> : IList<T>, IReadOnlyList<T> {}")}
class ObservableCollection<T> : Collection<T> {}
${spell("HashSet SortedSet ImmutableHashSet FrozenSet", "class $<T> : ISet<T>, IReadOnlySet<T> { int RemoveWhere(Predicate<T> test); }")}
${spell(
  "Queue Stack ConcurrentQueue ConcurrentStack ConcurrentBag",
  `class $<T> : IReadOnlyCollection<T> { T Dequeue(); T Pop(); T Peek(); void Enqueue(T item); void Push(T item); void Add(T item);
  bool TryDequeue(out T item); bool TryPop(out T item); bool TryPeek(out T item); bool TryTake(out T item); }`,
)}
struct KeyValuePair<K, V> { KeyValuePair(K key, V value); K Key; V Value; }
class KeyValuePair { static KeyValuePair<K, V> Create<K, V>(K key, V value); }
interface IDictionary<K, V> : ICollection<KeyValuePair<K, V>> { ${DICTIONARY} }
interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> { ${DICTIONARY} }
${spell("Dictionary SortedDictionary SortedList ReadOnlyDictionary ImmutableDictionary FrozenDictionary", "class $<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> {}")}
class ConcurrentDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> {
  V GetOrAdd(K key, Func<K, V> create); V GetOrAdd(K key, V value); bool TryRemove(K key, out V value);
  V AddOrUpdate(K key, V value, Func<K, V, V> update); V AddOrUpdate(K key, Func<K, V> create, Func<K, V, V> update);
}
static class Queryable { ${SEQUENCE_OPERATORS.replaceAll("SEQ", "IQueryable")} static IQueryable<T> AsQueryable<T>(${S}); }
static class Enumerable {
  ${SEQUENCE_OPERATORS.replaceAll("SEQ", "IEnumerable")}
  static IEnumerable<T> Empty<T>(); static IEnumerable<int> Range(int start, int count); static IEnumerable<T> Repeat<T>(T item, int count);
  ${spell("First FirstOrDefault Single SingleOrDefault Last LastOrDefault", `static T $<T>(${S}); static T $<T>(${S}, Func<T, bool> test, ...);`)}
  ${spell("ElementAt ElementAtOrDefault", `static T $<T>(${S}, object index);`)}
  ${spell("Any All", `static bool $<T>(${S}, Func<T, bool> test = null);`)}
  ${spell("Count LongCount", `static int $<T>(${S}, Func<T, bool> test = null);`)}
  ${spell("Sum Min Max Average", `static T $<T>(${S}); static R $<T, R>(${S}, Func<T, R> value);`)}
  ${spell("MinBy MaxBy", `static T $<T, K>(${S}, Func<T, K> key, ...);`)}
  ${spell("Cast OfType", "static IEnumerable<R> $<R>(this object source);")}
  ${spell("List HashSet ImmutableList ImmutableArray ImmutableHashSet FrozenSet", `static $<T> To$<T>(${S}, ...);`)}
  static Span<T> AsSpan<T>(this T[] items, ...); static Dictionary<K, V> ToDictionary<K, V>(this IEnumerable<KeyValuePair<K, V>> pairs);
  static IEnumerable<KeyValuePair<K, int>> CountBy<T, K>(${S}, Func<T, K> key);
  static T[] ToArray<T>(${S}); static IEnumerable<T> AsEnumerable<T>(${S}); static IEnumerable<T> AsParallel<T>(${S});
  static IEnumerable<T[]> Chunk<T>(${S}, int size); static IEnumerable<(int Index, T Item)> Index<T>(${S});
  static bool Contains<T>(${S}, T item, ...); static bool SequenceEqual<T>(${S}, ...);
  static T Aggregate<T>(${S}, Func<T, T, T> step); static A Aggregate<T, A>(${S}, A seed, Func<A, T, A> step);
  static IEnumerable<(T First, U Second)> Zip<T, U>(${S}, IEnumerable<U> other);
  static IEnumerable<R> Zip<T, U, R>(${S}, IEnumerable<U> other, Func<T, U, R> result);
  ${spell("Dictionary ImmutableDictionary FrozenDictionary", `static $<K, T> To$<T, K>(${S}, Func<T, K> key, IEqualityComparer<K> comparer = null); static $<K, V> To$<T, K, V>(${S}, Func<T, K> key, Func<T, V> value, ...);`)}
  static ILookup<K, T> ToLookup<T, K>(${S}, Func<T, K> key); static ILookup<K, V> ToLookup<T, K, V>(${S}, Func<T, K> key, Func<T, V> value, ...);
}
`;
