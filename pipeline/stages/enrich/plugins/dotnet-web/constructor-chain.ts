import { type Call, type Code, type CodeSymbol, evaluate, type Value } from "../../plugin.ts";

export type Env = Call["env"];

interface ConstructorChain {
  /** The call that reaches the library's constructor: the creation itself, for a library's class. */
  readonly base: Call | undefined;
  /** What the constructors assign to a property that the library's class declares. */
  assigned(property: string): Value;
}

/** Follows a creation through the estate's constructors, each seeing the arguments of the one before. */
export function constructorChain(creation: Call, code: Code): ConstructorChain {
  const frames: Env["frame"][] = [];
  const self = evaluate(creation.expr, creation.env);
  let call: Call | undefined = creation;
  while (call?.target) {
    const constructor: CodeSymbol | undefined =
      call.expr.kind === "new" ? code.symbols.get(call.expr.target) : call.target;
    if (!constructor || frames.some(({ holder }) => holder === constructor)) {
      call = undefined;
      break;
    }
    const frame = enter(constructor, call, () => self);
    frames.push(frame);
    const site: (Env["point"] & Pick<Call, "expr">) | undefined = code
      .body(constructor)
      .sites.find(
        ({ expr }) => expr.kind === "call" && expr.callee.kind === "name" && expr.callee.name === "constructor",
      );
    call = site && callAt(site.expr, { frame, point: site });
  }
  const assigned = (property: string): Value =>
    frames
      .map((frame) =>
        code
          .body(frame.holder)
          .assignments.filter(({ to }) => to.kind === "name" && to.name === property && to.on?.kind === "this")
          .flatMap((write) => evaluate(write.value, { frame, point: write })),
      )
      .find((value) => value.length > 0) ?? [];
  return { base: call, assigned };
}

/** The run of `holder` that `call` starts. */
export function enter(holder: CodeSymbol, call: Call, self: () => Value): Env["frame"] {
  const { machine, depth } = call.env.frame;
  return { ...machine.restingFrame(holder), call, self, depth: depth + 1, memo: new Map() };
}

/** A call's arguments and target as they are in `env`. */
export function callAt(expr: Call["expr"], env: Env): Call | undefined {
  if (expr.kind !== "call" || expr.callee.kind !== "name") return undefined;
  const { callee, args, names } = expr;
  const { line, column, name, on } = callee;
  // Creating an unknown class evaluates to a view of its arguments.
  const [made] = evaluate({ kind: "new", type: { name: "" }, args, names, line, column }, env);
  if (made?.kind !== "library" || !made.call) return undefined;
  const target = env.frame.machine.code.symbols.get(callee.target);
  return { ...made.call, expr, name, target, typeArgs: callee.typeArgs ?? [], receiver: () => evaluate(on, env) };
}
