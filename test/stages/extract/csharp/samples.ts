/** Each line is C#, then `  ~  ` and how it prints. */
const rows = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.split("  ~  ") as [string, string]);

export const EXPRESSIONS = {
  operators: rows(String.raw`
a ?? b ?? c || d && e | f ^ g & h == i < j << k + l * -m  ~  (a ?? (b ?? (c || (d && (e | (f ^ (g & (h == (i < (j << (k + (l * (- m)))))))))))))
a - b - c  ~  ((a - b) - c)
a = b += c ??= d  ~  (a = (b += (c ??= d)))
a >>= b >>>= c >> d >>> e >= f  ~  (a >>= (b >>>= (((c >> d) >>> e) >= f)))
a == null || b?.C != d  ~  ((a == null) || (b?.C != d))
a?.B!.C?[0]->D++  ~  (++ a?.B.C[0].D)
a ? [1] : b ? c?[0] : [.. d, 2,]  ~  if(a, collection(1), if(b, c[0], collection(spread(d), 2)))
a ?.5 : 1  ~  if(a, 0.5:double, 1)
a[1..^2, .., 3..]  ~  a[(.. other(1, (^ 2))), (.. other()), (.. other(3))]
a ?? throw new E()  ~  (a ?? throw(new E()))
await a.B() + checked(c) + sizeof(int)  ~  ((await(a.B()) + c) + other(default(int)))
a ? ref b : ref c  ~  if(a, b, c)
global::A.B + int.MaxValue + default  ~  ((global.A.B + int.MaxValue) + default())
a?.B = this  ~  (a?.B = this)`),
  generics: rows(String.raw`
F(G<A, B>(7))  ~  F(G<A, B>(7))
F(G < A, B > 7)  ~  F((G < A), (B > 7))
F(a < b, c > d)  ~  F((a < b), (c > d))
a < b && c > (d)  ~  ((a < b) && (c > d))
F<List<List<int?[]>>>(a)[0]  ~  F<List<List<int?[]>>>(a)[0]
A<(int id, B name)>.C < d  ~  (A<(int id, B name)>.C < d)
a < b >> c  ~  (a < (b >> c))
typeof(Map<,>) == nameof(List<>)  ~  (typeof(Map<?, ?>) == nameof(List<?>))
F(a * b, out var c, out List<int> d, out e, ref f, in g, name: out _)  ~  F((a * b), ref %c, ref %d:List<int>, ref e, ref f, g, name: ref _)`),
  casts: rows(String.raw`
(A)b + (c) - d  ~  ((cast<A>(b) + c) - d)
(int)-a + (A.B)(c) + (a.b)[0]  ~  ((cast<int>((- a)) + cast<A.B>(c)) + a.b[0])
(A?)null ?? (List<A>)[a] ?? (A[])[]  ~  (cast<A?>(null) ?? (cast<List<A>>(collection(a)) ?? cast<A[]>(collection())))
(a)!.B + (A)!b + (byte*)&c  ~  ((a.B + cast<A>((! b))) + cast<byte>((& c)))
(a) is B || (a) with { B = 1 } != (c)  ~  ((a is B) || (with(a, (B = 1)) != c))
(I)new List<A> { a }  ~  cast<I>(new List<A>(){a})
((int, A b))c  ~  cast<(int, A b)>(c)
a as int? ?? (b as B ? c : d)  ~  (cast<int?>(a) ?? if(cast<B>(b), c, d))
(delegate* unmanaged[Cdecl]<ref int, void>)a  ~  cast<object>(a)`),
  functions: rows(String.raw`
a => b => c  ~  fn(a) return(fn(b) return(c))
static async (a, _) => { await a; }  ~  async fn(a, _) {await(a)}
async => async  ~  fn(async) return(async)
[A] int? (ref int a, params B[] b, int c = 1) => null  ~  int? fn(ref int a, params B[] b, int c = 1) return(null)
(text, out value) => this  ~  fn(text, out value) return(this)
a ? () => b : (c) => d  ~  if(a, fn() return(b), fn(c) return(d))
F(delegate { }, async delegate (int a) { })  ~  F(fn {}, async fn(int a) {})`),
  patterns: rows(String.raw`
a is not B and not null or > 1 && c  ~  ((a is or(and(not(B), not(null)), compare 1)) && c)
a is null ^ b is int  ~  ((a is null) ^ (b is :int))
a is B ? c : d is List<E> f  ~  if((a is B), c, (d is :List<E> %f))
a is B.C { D.E: (1 or 2), F: { } g, } h  ~  (a is :B.C {D.E: or(1, 2), F: %g} %h)
a is P(var x, y: _) or (_, nameof(B))  ~  (a is or(:P (%x, _), (_, nameof(B))))
a is [1, .. var rest, [..]] all  ~  (a is [1, .. %rest, [..]] %all)
a is var (b, (c, _))  ~  (a is tuple(%b, tuple(%c, %_)))
a is (int)B.C or int.MaxValue or (1 + 2) * 3 or string?[]  ~  (a is or(or(or(cast<int>(B.C), int.MaxValue), ((1 + 2) * 3)), :string?[]))
a switch { B => c, D d when (e) => f => g, A | B when h == i => 1, G<H> => 2, _ => throw j, } + 1  ~  (switch(a; B => c; :D %d when e => fn(f) return(g); (A | B) when (h == i) => 1; :G<H> => 2; _ => throw(j)) + 1)`),
  creation: rows(String.raw`
new A<B>(c) { D = { e }, [f] = 1, G = new() { { 1, 2 } } }.H  ~  new A<B>(c){(D = initializer(e)), ([f] = 1), (G = new (){initializer(1, 2)})}.H
new { a, B = c.D, this.E }  ~  anonymous(a, B: c.D, this.E)
F(new[] { 1 }, new int?[,] { { 2 } }, new A[b][], new (int, A)[c], new(d, e))  ~  F(array<>(1), array<int?[]>(initializer(2)), cast<A[][]>(other(b)), cast<(int, A)[]>(other(c)), new (d, e))
F(stackalloc byte[a], stackalloc[] { 1 })  ~  F(cast<byte[]>(other(a)), array<>(1))
(a, name: b) == (await c, d < e)  ~  (tuple(a, name: b) == tuple(await(c), (d < e)))
(var a, (int b, c), var (d, _)) = e  ~  (tuple(%a, tuple(%b:int, c), tuple(%d, %_)) = e)`),
  queries: rows(String.raw`
from A a in b join c in d on (a) equals c.A into e let f = e where f is G orderby a descending, f select (a)  ~  query(from A a b; join c d, a, c.A e; let f e; other (f is G); other a, f; select a)
from a in b group a by a.C into g from h in g select h as int?  ~  query(from a b; group a, a.C; into g; from h g; select cast<int?>(h))
from + select - where * @class + größe  ~  (((from + select) - (where * class)) + größe)`),
  literals: rows(String.raw`
F(0xFFul, 0b1_0, 1_000L, 1e3, 2.5m, 1f, 1.ToString(), '\'', "a"u8)  ~  F(255:ulong, 2, 1000:long, 1000:double, 2.5:decimal, 1:float, 1.ToString(), "'":char, "a")
F("a\"\u0041//", @"b\""/*", """c"d""", """"e"""f"""", "") /* g */  ~  F("a\"A//", "b\\\"/*", "c\"d", "e\"\"\"f", "")
$"a\"{{{b,5:N2}}} {(c ? $"{d}" : "}")}{global::E.F}"  ~  interpolation("a\"{", b, "} ", if(c, interpolation(d), "}"), global.E.F)
$@"a\""{b}""" + @$"{new[] { 1 }:yyyy\-MM}"  ~  (interpolation("a\\\"", b, "\"") + interpolation(array<>(1)))
$$"""{"a": {{{b}}}}"""  ~  interpolation("{\"a\": {", b, "}}")`),
};

export const STATEMENTS = rows(String.raw`
A<B> a = b, c; const int d = 1; E? e; int* f; int[] g = { 1 };  ~  {(%a:A<B> = b); %c:A<B>}; (%d:int = 1); %e:E?; %f:int; (%g:int[] = initializer(1))
scoped ref readonly var a = ref b; (int c, D d) e = f; var (g, h) = i; (j, k) = (k, j);  ~  (%a = b); (%e:(int c, D d) = f); (tuple(%g, %h) = i); (tuple(j, k) = tuple(k, j))
await a; await using var b = c; using (d) using (E e = f) ;  ~  await(a); (%b = c); {d; {(%e:E = f)}}
var async = file; record = partial(required); yield = scoped; var var = await; nameof.value++;  ~  (%async = file); (record = partial(required)); (yield = scoped); (%var = await); (++ nameof.value)
[A] static async Task<T> F<T>(T a) where T : B => a; (int, int) G() { }  ~  async Task<T> F(T a) return(a); (int, int) G() {}
if (a) b(); else if (c) return; else { throw d; }  ~  if(a, b(), if(c, return(), {throw(d)}))
for (int a = 0, b; a < c; a++, b--) continue; for (;;) { }  ~  {{(%a:int = 0); %b:int}; (a < c); ?{other(); (++ a); (-- b)}}; {?{{}}}
while (a) b(); do c(); while (d);  ~  {a; ?{b()}}; {d; ?{c()}}
await foreach (A<B> a in b) { } foreach (var (c, d) in e) { } foreach ((F f, _) in this) { }  ~  foreach(%a:A<B>, b, {}); foreach(tuple(%c, %d), e, {}); foreach(tuple(%f:F, _), this, {})
switch (a, b) { case (1, _): case C c when d: e(); break; default: goto case F; }  ~  switch(tuple(a, b); (1, _) | :C %c when d => {e()}; _ => {F})
try { a(); } catch (B b) when (c) { } catch (D) { } catch { throw; } finally { e(); }  ~  {{a()}; ?{%b:B; c; {}}; ?{%:D; {}}; ?{{throw()}}; {{e()}}}
again: lock (this) unsafe { fixed (int* a = &b) checked { *a = 1; goto again; } }  ~  {this; {{{(%a:int = (& b)); {{((* a) = 1)}}}}}}
yield return a; yield break; new B().C();  ~  yield(a); yield(); new B().C()`);

export const DECLARATIONS = `#!/usr/bin/env dotnet
#:package Some@1.0
extern alias Old;
global using static A.B;
using Pair = (int A, int B);
[assembly: C, D(1)]
namespace @Shop.Api;
#region It's "here
[E(F = 1), G<int>] public sealed partial class H<[I] in T, U>(int a) : J(a), K<T>
    where T : class?, L, new() where U : unmanaged, allows ref struct
{
    const int A = 1, B = 2;
    public required (int, M) C { get; private init => field = value; } = default;
    public event N D, E;
    event N K<T>.F { add { a(); } remove { } }
    static unsafe delegate*<int, void> g;
    ref readonly int this[int i, params int[] rest] => ref b;
    public partial H() : this(1) { }
    ~H() => c();
    [return: O] async Task<V> global::P.Q<T>.Run<V>(this scoped in V v, string? s = null) where V : T => await v;
    public static H operator >>>(H a, int b) => a;
    public static H operator checked -(H a) => a;
    public void operator +=(int a) { }
    public static bool operator true(H a) => true;
    public static explicit operator checked List<int>(H a) => null;
    new partial void file();
    delegate ref int R<W>(W w);
    readonly ref partial struct S { fixed byte bytes[4]; }
}
#endregion
file record T(int A, [property: B] string C = "") : U(A) { public int A => 1; }
record struct V;
interface W { static abstract int X { get; } }
enum Y : byte { [Z] A = 1 << 2, B, };
static class Extensions
{
    extension<T>(List<T> list) where T : A { public bool IsEmpty => true; public void Fill(T item) { } }
    extension(Guid) { public static Guid Next() => default; }
}
`;
