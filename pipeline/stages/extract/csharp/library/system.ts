import { spell } from "./spell.ts";

const DELEGATES = Array.from({ length: 9 }, (_, count) => {
  const types = Array.from({ length: count }, (__, index) => `T${index}`);
  const parameters = types.map((type) => `${type} a${type}`).join(", ");
  const action = count === 0 ? "Action" : `Action<${types.join(", ")}>`;
  return `delegate R Func<${[...types, "R"].join(", ")}>(${parameters}); delegate void ${action}(${parameters});`;
}).join("\n");

export const SYSTEM = `
${DELEGATES}
delegate bool Predicate<T>(T a); delegate int Comparison<T>(T a, T b); delegate R Converter<T, R>(T a);
delegate void EventHandler(object sender, EventArgs e); delegate void EventHandler<T>(object sender, T e);
class @object {} struct @void {} struct Range {} struct CancellationToken { static CancellationToken None; }
${spell("bool char byte sbyte short ushort int uint long ulong float double decimal", "struct @$ { static $ MaxValue, MinValue; static $ Parse(...); static bool TryParse(object text, out $ value); static bool TryParse(object text, object culture, out $ value); static bool TryParse(object text, object style, object culture, out $ value); }")}
sealed class @string : IEnumerable<char> {
  static string Empty; int Length; char this[int i] { get; } string[] Split(...); char[] ToCharArray();
  ${spell("Format Join Concat", "static string $(...);")}
  ${spell("IsNullOrEmpty IsNullOrWhiteSpace", "static bool $(string text);")}
  ${spell("Trim TrimStart TrimEnd ToLower ToUpper ToLowerInvariant ToUpperInvariant Replace Substring PadLeft PadRight Remove Insert Normalize", "string $(...);")}
  ${spell("StartsWith EndsWith Contains", "bool $(...);")} ${spell("IndexOf LastIndexOf", "int $(...);")}
}
struct Guid { static Guid Empty; static Guid NewGuid(); static Guid Parse(...); static bool TryParse(object text, out Guid value); byte[] ToByteArray(); }
${spell(
  "DateTime DateTimeOffset",
  `struct $ {
  static $ Now, UtcNow, Today, MinValue, MaxValue; DateTime Date, UtcDateTime; int Year, Month, Day, Hour, Minute, Second; long Ticks;
  static $ Parse(...); static bool TryParse(object text, out $ value); TimeSpan Subtract($ other); $ Subtract(TimeSpan span);
  $ Add(...); $ AddYears(...); $ AddMonths(...); $ AddDays(...); $ AddHours(...); $ AddMinutes(...); $ AddSeconds(...);
  $ AddMilliseconds(...); $ ToUniversalTime(); $ ToLocalTime();
  static TimeSpan operator -($ a, $ b); static $ operator -($ a, TimeSpan b); }`,
)}
struct TimeSpan { static TimeSpan Zero, MinValue, MaxValue; double TotalDays, TotalHours, TotalMinutes, TotalSeconds, TotalMilliseconds;
  ${spell("FromDays FromHours FromMinutes FromSeconds FromMilliseconds", "static TimeSpan $(...);")} }
class Timeout { static TimeSpan InfiniteTimeSpan; static int Infinite; }
class CancellationTokenSource { CancellationToken Token; }
sealed class Type { string Name, FullName, Namespace; Assembly Assembly; }
class Exception { string Message, StackTrace; Exception InnerException; }
class Uri { string Host, Scheme, AbsolutePath, AbsoluteUri, Query, PathAndQuery; static string EscapeDataString(string text);
  static bool TryCreate(object text, object kind, out Uri result); }
sealed class StringBuilder { ${spell("Append AppendLine AppendFormat AppendJoin Insert Replace", "StringBuilder $(...);")} }
class Encoding { static Encoding UTF8, ASCII, Unicode; byte[] GetBytes(...); string GetString(...); }
class Convert { static string ToBase64String(...); static byte[] FromBase64String(...); static int ToInt32(...); static long ToInt64(...); static bool ToBoolean(...); static decimal ToDecimal(...); }
class Math { ${spell("Min Max Abs Round Floor Ceiling Clamp", "static T $<T>(T value, ...);")} }
class Path { ${spell("Combine GetFileName GetExtension GetDirectoryName GetFullPath", "static string $(...);")} }
class Environment { static string NewLine; static string GetEnvironmentVariable(...); }
class Enum { static T Parse<T>(...); static bool TryParse<T>(object text, out T value); static bool TryParse<T>(object text, bool ignoreCase, out T value); static T[] GetValues<T>(); }
class Stream {} ${spell("MemoryStream FileStream", "class $ : Stream {}")}
class TextReader {} ${spell("StringReader StreamReader", "class $ : TextReader {}")}
class TextWriter {} ${spell("StringWriter StreamWriter", "class $ : TextWriter {}")}
class Regex { string Replace(...); bool IsMatch(...); }
class Interlocked { static T Exchange<T>(ref T place, T value); static T CompareExchange<T>(ref T place, T value, T expected); }
class Comparer<T> { static Comparer<T> Create(Comparison<T> compare); }
class Progress<T> { Progress(Action<T> report); }
class TaskFactory { Task<T> StartNew<T>(Func<T> work, ...); }
class Activator { static T CreateInstance<T>(); }
class Lazy<T> { Lazy(Func<T> create, ...); T Value; }
${spell("AsyncLocal ThreadLocal", "class $<T> { T Value; }")}
class WeakReference<T> { bool TryGetTarget(out T target); }
class Tuple { static Tuple<A, B> Create<A, B>(A a, B b); static Tuple<A, B, C> Create<A, B, C>(A a, B b, C c); }
class Tuple<A> { A Item1; } class Tuple<A, B> { Tuple(A a, B b); A Item1; B Item2; }
class Tuple<A, B, C> { Tuple(A a, B b, C c); A Item1; B Item2; C Item3; }
class Tuple<A, B, C, D> { A Item1; B Item2; C Item3; D Item4; }
class Task {
  static Task CompletedTask; static TaskFactory Factory; static Task Delay(...); static Task<T> FromResult<T>(T value); Task ConfigureAwait(...);
  static Task<T> Run<T>(Func<Task<T>> work, ...); static Task<T> Run<T>(Func<T> work, ...);
  static Task<T[]> WhenAll<T>(IEnumerable<Task<T>> tasks); static Task<T[]> WhenAll<T>(params Task<T>[] tasks);
  static Task<Task<T>> WhenAny<T>(IEnumerable<Task<T>> tasks);
}
class Task<T> : Task { T Result; Task<T> ConfigureAwait(...); Task<T> WaitAsync(...); TaskAwaiter<T> GetAwaiter(); Task<R> ContinueWith<R>(Func<Task<T>, R> next, ...); }
struct ValueTask { static ValueTask CompletedTask; Task AsTask(); Task ConfigureAwait(...); static ValueTask<T> FromResult<T>(T value); }
struct ValueTask<T> { ValueTask(T value); T Result; Task<T> AsTask(); Task<T> ConfigureAwait(...); TaskAwaiter<T> GetAwaiter(); }
struct TaskAwaiter<T> { T GetResult(); }
class TaskCompletionSource<T> { Task<T> Task; void SetResult(T value); bool TrySetResult(T value); }
class Parallel { static void ForEach<T>(IEnumerable<T> items, Action<T> each); static void ForEach<T>(IEnumerable<T> items, ParallelOptions options, Action<T> each);
  static Task ForEachAsync<T>(IEnumerable<T> items, Func<T, CancellationToken, ValueTask> each);
  static Task ForEachAsync<T>(IEnumerable<T> items, object options, Func<T, CancellationToken, ValueTask> each); }
class Channel { static Channel<T> CreateBounded<T>(...); static Channel<T> CreateUnbounded<T>(...); }
class Channel<T> { ChannelReader<T> Reader; ChannelWriter<T> Writer; }
class ChannelReader<T> { ValueTask<T> ReadAsync(...); IAsyncEnumerable<T> ReadAllAsync(...); bool TryRead(out T item); }
class ChannelWriter<T> { ValueTask WriteAsync(T item, ...); bool TryWrite(T item); }
class JsonSerializer { static string Serialize(...); static T Deserialize<T>(...); static T Deserialize<T>(object json, JsonTypeInfo<T> info); static ValueTask<T> DeserializeAsync<T>(...); }
sealed class JsonDocument { static JsonDocument Parse(...); static Task<JsonDocument> ParseAsync(...); JsonElement RootElement; }
struct JsonElement { JsonElement GetProperty(...); IEnumerable<JsonElement> EnumerateArray(); string GetString(); }
static class Reflection {
  static T GetCustomAttribute<T>(this object member, ...); static IEnumerable<T> GetCustomAttributes<T>(this object member, ...);
  static T Deserialize<T>(this object json, ...);
}
`;
