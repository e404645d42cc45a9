import type { Declaration } from "../../../../schemas/bound.ts";
import type { SymbolId } from "../../../../schemas/expression.ts";
import type { LibraryContracts } from "./library-contracts.ts";

/** Bases whose methods are known, with those methods. Any other interface could declare any public method. */
const KNOWN_BASES: readonly (readonly [base: RegExp, methods?: RegExp])[] = [
  [/^IEnumerable$/, /^Add$/],
  [/^I((Async)?Disposable|AsyncEnumerable|Equatable|NotifyPropertyChang(ed|ing))$|^Error$/],
  [/^I(Comparable|(Equality)?Comparer|Cloneable)$/, /^(Compare(To)?|Clone)$/],
  [/^IValidatableObject$/, /^Validate$/],
  [/^IHostedService$/, /^(Start|Stop)Async$/],
  [/^I(Job|(Stream)?(Request|Notification)Handler|PipelineBehavior|Consumer)$/, /^(Execute|Handle|Consume)$/],
  [/^(On(Init|Changes|Destroy)|DoCheck|After(Content|View)(Init|Checked))$/, /^ng[A-Z]/],
  [
    /^(PipeTransform|Can(Activate(Child)?|Deactivate|Load|Match)|Resolve|HttpInterceptor)$/,
    /^(transform|can[A-Z]|resolve|intercept)/,
  ],
];

/** .NET classes whose subclasses' methods are found by name or offered to callers outside, without `override`. */
const OPEN_CLASSES =
  /(Controller(Base)?|Hub|PageModel|Service|HttpApplication|MvcApplication|Behaviour|Saga|Grain|Actor|Entity|Endpoint)$/;

/** Hooks that a decorated class may have without naming their interface. */
const DECORATED_HOOKS =
  /^(ng[A-Z]\w*|transform|can(Activate(Child)?|Deactivate|Load|Match)|resolve|intercept|handleError|validate|use|catch|(on|before)(Module|Application)\w+)$/;

/** The methods that a library calls on a type that is in use. */
export function calledByLibrary(
  declarations: readonly Declaration[],
  { bases, marks }: LibraryContracts,
): Set<SymbolId> {
  const overridesOurs = new Set(
    declarations.filter((it) => it.overrides).flatMap(({ overrides = [] }) => overrides.map(({ member }) => member)),
  );

  function isCalled({ id, name, parent = "", visibility, isStatic, isOverride }: Declaration): boolean {
    const isDotnet = id.startsWith("cs ");
    if (marks.has(id)) return true;
    // The id of an explicit implementation has its interface before its name.
    const isExplicit = isDotnet && id.slice(parent.length).split("(")[0]?.includes(`.${name}`);
    if (isOverride || isExplicit) return !overridesOurs.has(id);
    if (!isDotnet && marks.has(parent) && DECORATED_HOOKS.test(name)) return true;
    if (visibility === "private" || (isStatic && isDotnet)) return false;
    return [...(bases.get(parent)?.keys() ?? [])].some((base) => {
      const known = KNOWN_BASES.find(([pattern]) => pattern.test(base));
      if (known) return known[1]?.test(name) ?? false;
      if (!isDotnet) return true;
      return /^I[A-Z]/.test(base) ? visibility === "public" : OPEN_CLASSES.test(base) && base !== "BackgroundService";
    });
  }

  return new Set(declarations.filter((it) => it.kind === "method" && isCalled(it)).map(({ id }) => id));
}
