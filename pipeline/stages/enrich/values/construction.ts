import type { Site } from "../code/body.ts";
import type { CodeSymbol } from "../code/code-symbol.ts";
import { ownType } from "../code/hierarchy.ts";
import { callFrame, rootFrame, startEnv } from "./frames.ts";
import type { Call, Frame, Instance, Machine, Value } from "./value.ts";
import { viewCall } from "./view-call.ts";

const MAX_CREATIONS = 8;

/** Each way that an instance can have been made, as the constructors that ran: its own class's first. */
export function constructionsOf(instance: Instance, machine: Machine): readonly (readonly Frame[])[] {
  instance.state.constructions ??= firstFrames(instance, machine).map((frame) => withBaseCalls(frame, instance));
  return instance.state.constructions;
}

function firstFrames(instance: Instance, machine: Machine): Frame[] {
  const self: Value = [instance];
  const run = (call: Call): Frame[] => {
    const constructor = call.expr.kind === "new" ? machine.code.symbols.get(call.expr.target) : undefined;
    return constructor
      ? [
          callFrame(
            constructor,
            call,
            () => self,
            () => call.env.frame,
          ),
        ]
      : [];
  };
  if (instance.creation) return run(instance.creation);
  const creations = machine.code
    .sitesNamed(instance.symbol.name)
    .filter(({ expr }) => expr.kind === "new" && expr.type.symbol === instance.symbol.id);
  if (!instance.open && creations.length > 0 && creations.length <= MAX_CREATIONS) {
    return creations.flatMap((site) =>
      run(viewCall(site.expr, { frame: machine.restingFrame(site.holder), point: site })),
    );
  }
  const constructors = outermostConstructors(instance.symbol, machine);
  const inherited = constructors.filter(({ owner }) => owner !== instance.symbol);
  // A C# class that declares no constructor calls its base class's without arguments.
  if (instance.symbol.file.isDotnet && inherited.length > 0) {
    const { line, column } = instance.symbol;
    const env = startEnv(machine.restingFrame(instance.symbol));
    return inherited
      .filter(({ parameters = [] }) => parameters.every((parameter) => parameter.default ?? parameter.rest))
      .flatMap(({ id }) =>
        run(viewCall({ kind: "new", type: ownType(instance.symbol), target: id, args: [], line, column }, env)),
      );
  }
  // Without a creation in the code a container makes it, and no caller knows more.
  const open = Boolean(instance.open) && creations.length > 0;
  return constructors.map((constructor) => ({
    ...rootFrame(machine, constructor, open, instance.symbol),
    self: () => self,
  }));
}

/** Those that a container could call: the constructors of the nearest class that declares any. */
function outermostConstructors(type: CodeSymbol, machine: Machine): CodeSymbol[] {
  const declared = machine.code.hierarchy
    .lineage(type)
    .map((ancestor) => ancestor.members.filter((member) => member.kind === "constructor" && !member.isStatic));
  return declared.find((constructors) => constructors.length > 0) ?? [];
}

function withBaseCalls(first: Frame, instance: Instance): Frame[] {
  const frames = [first];
  for (const frame of frames) {
    const site = frame.machine.code.body(frame.holder).sites.find(isConstructorCall);
    const call = site && viewCall(site.expr, { frame, point: site });
    const next = call?.target;
    if (!next || frames.some(({ holder }) => holder === next)) continue;
    frames.push(
      callFrame(
        next,
        call,
        () => [instance],
        () => undefined,
      ),
    );
  }
  return frames;
}

function isConstructorCall({ expr }: Site): boolean {
  return expr.kind === "call" && expr.callee.kind === "name" && expr.callee.name === "constructor";
}
