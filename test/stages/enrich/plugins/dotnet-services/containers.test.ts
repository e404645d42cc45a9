import { expect, test } from "vitest";
import { graphOf } from "../../../../support/estate.ts";
import { edgesOf } from "../../../../support/graph-text.ts";
import { WEB_PROJECT } from "../../../../support/servers.ts";

const app = (code) => ({ "app/App.csproj": WEB_PROJECT, "app/App.cs": code });

test.each([
  ["services.AddScoped(typeof(IStore<>), typeof(DiskStore<>))", ["DiskStore"]],
  ['services.AddKeyedSingleton<IStore<int>, DiskStore<int>>("disk")', ["DiskStore"]],
  ["services.AddScoped<IStore<int>>(_ => new Cache())", ["Cache"]],
  ["services.AddScoped<IStore<int>>(provider => provider.GetRequiredService<Cache>())", ["Cache"]],
  ["services.AddScoped<IStore<int>, DiskStore<int>>().Decorate<IStore<int>, Cache>()", ["Cache", "DiskStore"]],
  [
    "services.Scan(scan => scan.FromAssemblyOf<Shop>().AddClasses(all => all.AssignableTo<IFast>()).AsImplementedInterfaces())",
    ["Cache"],
  ],
  [
    'builder.RegisterAssemblyTypes(typeof(Shop).Assembly).Where(type => type.Name.EndsWith("Store")).AsImplementedInterfaces()',
    ["DiskStore"],
  ],
  ["builder.RegisterType<Cache>().As<IStore<int>>()", ["Cache"]],
])("%s provides the service", async (registration, classes) => {
  const graph = await graphOf(
    app(`interface IStore<T> { void Save(); } interface IFast {}
    class DiskStore<T> : IStore<T> { public void Save() {} }
    class Cache : IStore<int>, IFast { public void Save() {} }
    class Unused : IStore<int> { public void Save() {} }
    class Shop(IStore<int> store) { void Buy() => store.Save(); }
    class Setup { void Add(IServiceCollection services, ContainerBuilder builder) => ${registration}; }`),
  );
  expect(edgesOf(graph, "dispatches")).toEqual(classes.map((name) => `Shop.Buy -dispatches-> ${name}.Save (inferred)`));
});

test("what a host or a library calls by itself is a root", async () => {
  const graph = await graphOf(
    app(`class Worker : BackgroundService { protected override Task ExecuteAsync(CancellationToken token) => null; void Idle() {} }
    class Nightly : IJob { public Task Execute(IJobExecutionContext context) => null; }
    class Timers { [Function("tick")] public void Tick([TimerTrigger("0 * * * * *")] TimerInfo timer) {} }
    class Reports { public void Send() {} void Plan() => RecurringJob.AddOrUpdate<Reports>("id", it => it.Send(), "0 0 * * *"); }
    class Logging<T, R> : IPipelineBehavior<T, R> { public Task<R> Handle(T request) => null; }
    class First : Migration { protected override void Up(MigrationBuilder builder) {} }
    class Plain { public Task ExecuteAsync() => null; }`),
  );
  expect(graph.symbols.flatMap(({ name, root }) => (root ? [`${name}: ${root}`] : [])).toSorted()).toEqual([
    "First.Up: migration",
    "Logging.Handle: framework",
    "Nightly.Execute: job",
    "Reports.Send: job",
    "Timers.Tick: job",
    "Worker.ExecuteAsync: job",
  ]);
});
