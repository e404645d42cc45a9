// A program, and what it printed on .NET 10. Only the folder in the paths is changed.

export const PROGRAM = {
  "shop/Orders.cs": `namespace Shop.Orders;
public class OrderService(ILogger logger)
{
    public async Task Place(int id)
    {
        logger.LogInformation("Placing order {OrderId} for {Customer}", id, "Ann");
        await Task.Yield();
        await Run(async () => { await Task.Yield(); await new Store<int>.Shelf().Save(id); });
    }
    static async Task Run(Func<Task> work) => await work();
}
public class Store<T>
{
    public class Shelf
    {
        public async Task Save<TKey>(TKey key)
        {
            await Task.Yield();
            Check();
            void Check() => new[] { 1 }.Select(n => new Receipt(n)).ToList();
        }
    }
}
public class Receipt
{
    public Receipt(int n) { _ = Total; }
    int Total => throw new InvalidOperationException($"Receipt {GetHashCode()} has no total yet");
}
`,
  "shop/Program.cs": `using Shop.Orders;
using var plain = LoggerFactory.Create(b => b.AddSimpleConsole(o => o.TimestampFormat = "yyyy-MM-dd HH:mm:ss ").AddJsonConsole(o => o.TimestampFormat = "O"));
var logger = plain.CreateLogger("Shop");
try { await new OrderService(logger).Place(7); }
catch (Exception e) { logger.LogError(e, "Checkout failed for {OrderId}", 7); Console.WriteLine(e);
foreach (var f in new System.Diagnostics.StackTrace(e).GetFrames()) Console.WriteLine("   at " + f.GetMethod().DeclaringType.FullName + "." + f.GetMethod().Name + "()"); }
`,
  "shop/Shop.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web" />',
};

export const TRACE = `System.InvalidOperationException: Receipt 4032828 has no total yet
   at Shop.Orders.Receipt.get_Total() in /build/Shop/Orders.cs:line 27
   at Shop.Orders.Receipt..ctor(Int32 n) in /build/Shop/Orders.cs:line 26
   at Shop.Orders.Store\`1.Shelf.<>c__0\`1.<Save>b__0_1(Int32 n) in /build/Shop/Orders.cs:line 20
   at System.Linq.Enumerable.ArraySelectIterator\`2.Fill(ReadOnlySpan\`1 source, Span\`1 destination, Func\`2 func)
   at System.Linq.Enumerable.ArraySelectIterator\`2.ToList()
   at Shop.Orders.Store\`1.Shelf.<Save>g__Check|0_0[TKey]() in /build/Shop/Orders.cs:line 20
   at Shop.Orders.Store\`1.Shelf.Save[TKey](TKey key) in /build/Shop/Orders.cs:line 19
   at Shop.Orders.OrderService.<>c__DisplayClass2_0.<<Place>b__0>d.MoveNext() in /build/Shop/Orders.cs:line 8
--- End of stack trace from previous location ---
   at Shop.Orders.OrderService.Run(Func\`1 work) in /build/Shop/Orders.cs:line 10
   at Shop.Orders.OrderService.Place(Int32 id) in /build/Shop/Orders.cs:line 8
   at Program.<Main>$(String[] args) in /build/Shop/Program.cs:line 4`;

/** The same frames under the compiler's names, without paths. */
export const RAW_TRACE = `   at Shop.Orders.Receipt.get_Total()
   at Shop.Orders.Receipt..ctor()
   at Shop.Orders.Store\`1+Shelf+<>c__0\`1.<Save>b__0_1()
   at System.Linq.Enumerable+ArraySelectIterator\`2.Fill()
   at System.Linq.Enumerable+ArraySelectIterator\`2.ToList()
   at Shop.Orders.Store\`1+Shelf.<Save>g__Check|0_0()
   at Shop.Orders.Store\`1+Shelf+<Save>d__0\`1.MoveNext()
   at System.Runtime.ExceptionServices.ExceptionDispatchInfo.Throw()
   at System.Runtime.CompilerServices.TaskAwaiter.ThrowForNonSuccess()
   at System.Runtime.CompilerServices.TaskAwaiter.HandleNonSuccessAndDebuggerNotification()
   at Shop.Orders.OrderService+<>c__DisplayClass2_0+<<Place>b__0>d.MoveNext()
   at System.Runtime.ExceptionServices.ExceptionDispatchInfo.Throw()
   at System.Runtime.CompilerServices.TaskAwaiter.ThrowForNonSuccess()
   at System.Runtime.CompilerServices.TaskAwaiter.HandleNonSuccessAndDebuggerNotification()
   at Shop.Orders.OrderService+<Run>d__3.MoveNext()
   at System.Runtime.ExceptionServices.ExceptionDispatchInfo.Throw()
   at System.Runtime.CompilerServices.TaskAwaiter.ThrowForNonSuccess()
   at System.Runtime.CompilerServices.TaskAwaiter.HandleNonSuccessAndDebuggerNotification()
   at Shop.Orders.OrderService+<Place>d__2.MoveNext()
   at System.Runtime.ExceptionServices.ExceptionDispatchInfo.Throw()
   at System.Runtime.CompilerServices.TaskAwaiter.ThrowForNonSuccess()
   at System.Runtime.CompilerServices.TaskAwaiter.HandleNonSuccessAndDebuggerNotification()
   at Program+<<Main>$>d__0.MoveNext()`;

export const JSON_CONSOLE = `{"Timestamp":"2026-12-25T17:12:35.4628731\\u002B00:00","EventId":0,"LogLevel":"Information","Category":"Shop","Message":"Placing order 7 for Ann","State":{"OrderId":7,"Customer":"Ann","{OriginalFormat}":"Placing order {OrderId} for {Customer}"}}
{"Timestamp":"2026-12-25T17:12:35.4923093\\u002B00:00","EventId":0,"LogLevel":"Error","Category":"Shop","Message":"Checkout failed for 7","Exception":"System.InvalidOperationException: Receipt 4032828 has no total yet\\n   at Shop.Orders.Receipt.get_Total() in /build/Shop/Orders.cs:line 27\\n   at Shop.Orders.Receipt..ctor(Int32 n) in /build/Shop/Orders.cs:line 26\\n   at Shop.Orders.Store\\u00601.Shelf.\\u003C\\u003Ec__0\\u00601.\\u003CSave\\u003Eb__0_1(Int32 n) in /build/Shop/Orders.cs:line 20\\n   at System.Linq.Enumerable.ArraySelectIterator\\u00602.Fill(ReadOnlySpan\\u00601 source, Span\\u00601 destination, Func\\u00602 func)\\n   at System.Linq.Enumerable.ArraySelectIterator\\u00602.ToList()\\n   at Shop.Orders.Store\\u00601.Shelf.\\u003CSave\\u003Eg__Check|0_0[TKey]() in /build/Shop/Orders.cs:line 20\\n   at Shop.Orders.Store\\u00601.Shelf.Save[TKey](TKey key) in /build/Shop/Orders.cs:line 19\\n   at Shop.Orders.OrderService.\\u003C\\u003Ec__DisplayClass2_0.\\u003C\\u003CPlace\\u003Eb__0\\u003Ed.MoveNext() in /build/Shop/Orders.cs:line 8\\n--- End of stack trace from previous location ---\\n   at Shop.Orders.OrderService.Run(Func\\u00601 work) in /build/Shop/Orders.cs:line 10\\n   at Shop.Orders.OrderService.Place(Int32 id) in /build/Shop/Orders.cs:line 8\\n   at Program.\\u003CMain\\u003E$(String[] args) in /build/Shop/Program.cs:line 4","State":{"OrderId":7,"{OriginalFormat}":"Checkout failed for {OrderId}"}}`;
