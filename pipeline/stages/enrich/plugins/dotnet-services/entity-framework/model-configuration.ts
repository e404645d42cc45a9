// What the fluent interface says about entities, and to which contexts.
import type { Expr, TypeRef } from "../../../../../../schemas/expression.ts";
import { type Call, type Code, type CodeSymbol, declaringType, memoize, stringsOf } from "../../../plugin.ts";
import { ancestry, elementOf, libraryBases, libraryCalls, receiverOf, staticType, typeAt } from "../static-types.ts";

const CONFIGURATION = /^I?EntityTypeConfiguration$/;
const BUILDER = /^(EntityTypeBuilder|EntityTypeConfiguration|OwnedNavigationBuilder)$/;

interface Configured {
  readonly entity: CodeSymbol;
  readonly contexts: readonly CodeSymbol[];
  /** Set by `ToTable` and `ToView`. The name is absent where it is computed. */
  readonly table?: { readonly name: string | undefined; readonly schema: string | undefined };
}

export interface ModelConfiguration {
  readonly entities: readonly Configured[];
  /** Types that are stored in their owner's table, or not at all. */
  readonly tableless: ReadonlySet<string | undefined>;
  /** The calls with this name that configure a context. */
  callsFor(context: CodeSymbol, name: string): Call[];
}

export function readConfiguration(contexts: readonly CodeSymbol[], code: Code): ModelConfiguration {
  const contextsOf = memoize((holder: CodeSymbol) => configuredContexts(holder, contexts, code));
  const configured = (type: TypeRef | undefined, holder: CodeSymbol, table?: Configured["table"]): Configured[] => {
    const entity = code.symbols.get(type?.symbol);
    return entity ? [{ entity, contexts: contextsOf(holder), table }] : [];
  };
  const named = libraryCalls(code, "ToTable", "ToView").flatMap((start) => {
    const builder = builderOf(start, code);
    if (!builder) return [];
    return code
      .contexts(start, (call) => typeAt(builder, call)?.parameter === true)
      .flatMap((call) => {
        const [name, schema] = [only(call, 0, "name"), only(call, 1, "schema")];
        const isOptionsOnly = call.arg(0).some(({ kind }) => kind === "lambda" || kind === "constant");
        return isOptionsOnly ? [] : configured(typeAt(builder, call), call.holder, { name, schema });
      });
  });
  const mentioned = libraryCalls(code, "Entity")
    .filter(({ receiverType }) => receiverType?.name.endsWith("ModelBuilder"))
    .flatMap((call) => configured(call.typeArgs[0], call.holder));
  const classes = code.classes.flatMap((type) =>
    libraryBases(type, CONFIGURATION, code).flatMap(({ args }) => configured(args?.[0], type)),
  );
  const owned = libraryCalls(code, "OwnsOne", "ComplexProperty", "ComplexType", "Owned", "Ignore").map(
    ({ typeArgs: [type] }) => (elementOf(type) ?? type)?.symbol,
  );
  const callsNamed = memoize((name: string) => libraryCalls(code, name));
  return {
    entities: [...mentioned, ...classes, ...named],
    tableless: new Set(owned),
    callsFor: (context, name) => callsNamed(name).filter(({ holder }) => contextsOf(holder).includes(context)),
  };
}

export function only(call: Call, index: number, name?: string): string | undefined {
  const value = call.arg(index, name);
  return value.length === 1 ? stringsOf(value)[0] : undefined;
}

/** The entity of the nearest builder that a chain of calls passes through. */
function builderOf(call: Call, code: Code): TypeRef | undefined {
  for (let expr: Expr | undefined = call.expr; expr; expr = receiverOf(expr)) {
    const callee: Expr = expr.kind === "call" ? expr.callee : expr;
    const types = [staticType(expr), callee.kind === "name" ? callee.onType : undefined];
    const builder = types.flatMap((type) => ancestry(type, code)).find(({ name }) => BUILDER.test(name));
    if (builder) return builder.args?.at(-1);
  }
  return undefined;
}

function configuredContexts(holder: CodeSymbol, contexts: readonly CodeSymbol[], code: Code): readonly CodeSymbol[] {
  const within = (symbol: CodeSymbol): CodeSymbol[] =>
    contexts.filter((context) => code.hierarchy.lineage(context).some((it) => it === declaringType(symbol)));
  const type = holder.kind === "class" ? holder : declaringType(holder);
  const users = [holder, type].flatMap((symbol) =>
    symbol ? code.calls(symbol.name).filter(({ target }) => target === symbol) : [],
  );
  const { project } = holder.file;
  const scanning = libraryCalls(code, "ApplyConfigurationsFromAssembly", "AddFromAssembly").flatMap((call) =>
    within(call.holder),
  );
  const choices = [
    within(holder),
    users.flatMap((call) => within(call.holder)),
    // What remains is found by scanning an assembly.
    scanning.filter(({ file }) => file.project === project),
    scanning.filter(({ file }) => code.projects.closure(file.project).has(project)),
    contexts.filter(({ file }) => file.project === project),
    contexts.filter(({ file }) => code.projects.runTogether(file.project, project)),
  ];
  return choices.find((choice) => choice.length > 0) ?? [];
}
