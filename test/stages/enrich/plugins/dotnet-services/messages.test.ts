import { expect, test } from "vitest";
import { graphOf } from "../../../../support/estate.ts";
import { edgesOf, gapsOf, reachedFrom } from "../../../../support/graph-text.ts";
import { WEB_PROJECT } from "../../../../support/servers.ts";

const app = (code) => ({ "app/App.csproj": WEB_PROJECT, "app/App.cs": code });
const rootsOf = (graph) =>
  graph.symbols
    .filter(({ root }) => root === "consumer")
    .map(({ name }) => name)
    .toSorted();

test("twelve features each declare a nested Command and Handler, and each send reaches its own", async () => {
  const features = Array.from({ length: 12 }, (_, index) => `F${index}`);
  const graph = await graphOf(
    app(
      features
        .map(
          (name) => `
      public class ${name} {
        public record Command(int Id) : IRequest<int>;
        public class Handler(Db db) : IRequestHandler<Command, int> {
          public Task<int> Handle(Command command, CancellationToken token) => db.${name}Rows.CountAsync();
        }
      }
      public class ${name}Row { public int Id { get; set; } }
      public partial class Db : DbContext { public DbSet<${name}Row> ${name}Rows { get; set; } }
      public class ${name}Controller(IMediator mediator, SmtpClient mail) : ControllerBase {
        [HttpPost("${name}")] public Task Post(${name}.Command command) { mail.Send(new F0.Command(1)); return mediator.Send(command); }
      }`,
        )
        .join("\n"),
    ),
  );
  expect(features.map((name) => reachedFrom(graph, `POST /${name}`))).toEqual(features.map((name) => [`${name}Rows`]));
  expect(gapsOf(graph)).toEqual([]);
});

test("a request keeps its type through wrappers, and one that cannot be joined is a gap", async () => {
  const graph = await graphOf(
    app(`
    record Pay : IRequest; record Ship : IRequest; record Lost : IRequest; record PayLater : Pay;
    class PayHandler : IRequestHandler<Pay> { public Task Handle(Pay request, CancellationToken token) => null; }
    class ShipHandler : IRequestHandler<Ship> { public Task Handle(Ship request, CancellationToken token) => null; }
    class Runner(ISender sender) {
      public Task Run<T>(T request) => sender.Send(request);
      public Task RunAny(IRequest request) => sender.Send(request);
    }
    class Orders(Runner runner, IMediator mediator) {
      void Paying() => runner.Run(new Pay());
      void Shipping() => runner.RunAny(new Ship());
      void Posted(Pay body) => mediator.Send(body);
      void Losing() => mediator.Send(new Lost());
      void Replaying(string json) => mediator.Send(JsonConvert.DeserializeObject<IRequest>(json));
    }`),
  );
  expect(edgesOf(graph, "dispatches")).toEqual([
    "Orders.Paying -dispatches-> PayHandler.Handle (inferred)",
    "Orders.Posted -dispatches-> PayHandler.Handle (inferred)",
    "Orders.Shipping -dispatches-> ShipHandler.Handle (inferred)",
  ]);
  expect(gapsOf(graph)).toEqual([
    "Orders.Losing: Lost: handler_not_found",
    "Orders.Replaying: IRequest: message_not_known",
  ]);
});

test("a domain event's handlers are charged to the method that raises it", async () => {
  const graph = await graphOf(
    app(`
    record Paid : INotification; record Shipped : INotification;
    class Mail : INotificationHandler<Paid> { public Task Handle(Paid paid, CancellationToken token) => null; }
    class Books : INotificationHandler<Paid> { public Task Handle(Paid paid, CancellationToken token) => null; }
    class Track : INotificationHandler<Shipped> { public Task Handle(Shipped shipped, CancellationToken token) => null; }
    class Order {
      public List<INotification> Events { get; } = new();
      void Raise(INotification raised) => Events.Add(raised);
      void Log(object anything) {}
      public void Pay() { Raise(new Paid()); Log(new Shipped()); }
      public void Ship() => Events.Add(new Shipped());
    }
    class Store(IPublisher publisher) { void Save(Order order) { foreach (var raised in order.Events) publisher.Publish(raised); } }`),
  );
  expect(edgesOf(graph, "dispatches")).toEqual([
    "Order.Pay -dispatches-> Books.Handle (inferred)",
    "Order.Pay -dispatches-> Mail.Handle (inferred)",
    "Order.Ship -dispatches-> Track.Handle (inferred)",
  ]);
  expect(gapsOf(graph)).toEqual([]);
});

test("the estate's own bus joins two services' copies of an event, and no other handler", async () => {
  const project =
    '<Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup><ProjectReference Include="../Bus/Bus.csproj" /></ItemGroup></Project>';
  const graph = await graphOf({
    "shop/Bus/Bus.csproj": '<Project Sdk="Microsoft.NET.Sdk" />',
    "shop/Bus/Bus.cs": `
      public interface IHandler<T> { void Handle(T message); }
      public interface IEventBus { void Publish<T>(T message); }
      public class MemoryBus(IServiceProvider services) : IEventBus {
        public void Publish<T>(T message) => services.GetRequiredService<IHandler<T>>().Handle(message);
      }`,
    "shop/Sales/Sales.csproj": project,
    "shop/Sales/Sales.cs":
      "namespace Sales; record Sold; class Till(IEventBus bus) { void Sell() => bus.Publish(new Sold()); }",
    "shop/Stock/Stock.csproj": project,
    "shop/Stock/Stock.cs": `namespace Stock; record Sold; record Returned;
      class OnSold : IHandler<Sold> { public void Handle(Sold message) {} }
      class OnReturned : IHandler<Returned> { public void Handle(Returned message) {} }`,
  });
  expect(reachedFrom(graph, "Till.Sell", ["method"])).toEqual([
    "IEventBus.Publish",
    "MemoryBus.Publish",
    "OnSold.Handle",
  ]);
});

test("MassTransit and NServiceBus deliver by type, and their consumers are roots", async () => {
  const graph = await graphOf(
    app(`
    interface ISold {} record Billed; record Refunded;
    class Stock : IConsumer<ISold> { public Task Consume(ConsumeContext<ISold> context) => null; }
    class Books : IHandleMessages<Billed> { public Task Handle(Billed message, IMessageHandlerContext context) => null; }
    class Refunds : IHandleMessages<Refunded> { public Task Handle(Refunded message, IMessageHandlerContext context) => null; }
    record Opened; class Saga : MassTransitStateMachine<State> { public Event<Opened> Opened { get; set; } }
    class Till(IRequestClient<ISold> client, IPublishEndpoint endpoint, IMessageSession session, Socket socket) {
      void Sell() => endpoint.Publish<ISold>(new { Id = 1 });
      void Ask() => client.GetResponse<Refunded>(new { Id = 1 });
      void Open() => endpoint.Publish(new Opened());
      void Bill() { session.Send(new Billed()); socket.Send(new Refunded()); }
    }`),
  );
  expect(edgesOf(graph, "dispatches")).toEqual([
    "Till.Ask -dispatches-> Stock.Consume (inferred)",
    "Till.Bill -dispatches-> Books.Handle (inferred)",
    "Till.Sell -dispatches-> Stock.Consume (inferred)",
  ]);
  expect(gapsOf(graph)).toEqual(["Till.Open: Opened: handled_by_state_machine"]);
  expect(rootsOf(graph)).toEqual(["Books.Handle", "Refunds.Handle", "Stock.Consume"]);
});
