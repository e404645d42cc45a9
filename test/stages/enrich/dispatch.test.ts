import { describe, expect, it } from "vitest";
import { graphOf } from "../../support/estate.ts";
import { edgesOf, namesOf, reachedFrom } from "../../support/graph-text.ts";
import { WEB_PROJECT } from "../../support/servers.ts";

const csharp = (code) => graphOf({ "api/api.csproj": WEB_PROJECT, "api/Code.cs": code });

describe("dispatch", () => {
  it("goes on from an injected interface to what is registered for it", async () => {
    const graph = await csharp(`
      public interface IMailer { void Send(); }
      public class Smtp : IMailer { public void Send() {} }
      public class Queue : IMailer { public void Send() {} }
      public class Retired : IMailer { public void Send() {} }
      public class Namesake { public void Send() {} }
      public class Orders(IMailer mailer) { public void Confirm() => mailer.Send(); }
      public class Startup {
        public void ConfigureServices(IServiceCollection services) {
          services.AddScoped<IMailer, Smtp>();
          services.AddSingleton<IMailer>(provider => new Queue());
        }
      }`);
    expect(edgesOf(graph, "dispatches")).toEqual([
      "Orders.Confirm -dispatches-> Queue.Send (inferred)",
      "Orders.Confirm -dispatches-> Smtp.Send (inferred)",
    ]);
  });

  it("respects the receiver's type arguments", async () => {
    const graph = await csharp(`
      public class Paid {} public class Shipped {}
      public interface IHandler<T> { void Handle(T message); }
      public class OnPaid : IHandler<Paid> { public void Handle(Paid message) {} }
      public class OnShipped : IHandler<Shipped> { public void Handle(Shipped message) {} }
      public class Till(IHandler<Paid> handler) { public void Ring() => handler.Handle(new Paid()); }`);
    expect(edgesOf(graph, "dispatches")).toEqual(["Till.Ring -dispatches-> OnPaid.Handle (inferred)"]);
  });

  it("takes a generic method's type argument from each caller", async () => {
    const graph = await csharp(`
      public class Paid {} public class Shipped {} public class Lost {}
      public interface IListener<T> { void On(T message); }
      public class OnPaid : IListener<Paid> { public void On(Paid message) {} }
      public class OnShipped : IListener<Shipped> { public void On(Shipped message) {} }
      public class Herald(IServiceProvider services) {
        public void Tell<T>(T message) { IListener<T> listener = services.Find(); listener.On(message); }
      }
      public class Till(Herald herald) { public void Ring() => herald.Tell(new Paid()); }
      public class Depot(Herald herald) {
        public void Send() => herald.Tell(new Shipped());
        public void Miss() => herald.Tell(new Lost());
      }`);
    expect(edgesOf(graph, "dispatches")).toEqual([
      "Depot.Send -dispatches-> OnShipped.On (inferred)",
      "Till.Ring -dispatches-> OnPaid.On (inferred)",
    ]);
  });

  it("goes through an interface's own implementation of its base's member", async () => {
    const graph = await csharp(`
      public interface IStep { void Run(object input); }
      public interface IStep<T> : IStep { void Apply(T input); void IStep.Run(object input) => Apply((T)input); }
      public class Load : IStep<int> { public void Apply(int input) {} public void Other() {} }
      public class Runner { public void Start(IStep step) => step.Run(1); }`);
    expect(reachedFrom(graph, "Runner.Start", ["method"]).filter((name) => /^Load.(Apply|Other)/.test(name))).toEqual([
      "Load.Apply",
    ]);
  });

  it("makes a symbol for an inherited member only where the subclass changes what it runs", async () => {
    const graph = await csharp(`
      public abstract class Job {
        public void Start() { Log(); Work(); }
        void Log() { Format(); }
        void Format() {}
        protected abstract void Work();
      }
      public class Backup : Job { protected override void Work() {} }
      public class Cleanup : Job { protected override void Work() {} }
      public class Clock { public void Tick(Backup job) => job.Start(); }`);
    expect(graph.symbols.filter(({ origin }) => origin !== null).map(({ name }) => name)).toEqual(["Backup.Start"]);
    expect(reachedFrom(graph, "Clock.Tick", ["method"])).toEqual([
      "Backup.Start",
      "Backup.Work",
      "Job.Format",
      "Job.Log",
      "Job.Work",
    ]);
  });

  it("leaves test doubles out of what the product runs", async () => {
    const graph = await graphOf({
      "web/mailer.ts": `
        export abstract class Mailer { abstract send(): void; }
        export class Smtp implements Mailer { send() {} }
        export function confirm(mailer: Mailer) { mailer.send(); }`,
      "web/mailer.test.ts": `import { Mailer } from "./mailer"; export class Fake implements Mailer { send() {} }`,
    });
    expect(namesOf(graph, "class")).toContain("Fake");
    expect(edgesOf(graph, "dispatches")).toEqual(["confirm -dispatches-> Smtp.send (inferred)"]);
  });
});
