import { type Call, type Code, type CodeSymbol, type Fact, partsOf, type Plugin } from "../../plugin.ts";
import { rootOf } from "./root-of.ts";

/** Library types whose subclasses are found by a scan of the assembly, or by the platform. */
const SCANNED_BASES =
  /^(Profile|I?TagHelper(Component)?|I?(Carter|Nancy|Ninject|Abp)?Module|IRegister|(Service)?Registry|IWindsorInstaller|IHostingStartup|FunctionsStartup|IWebJobsStartup|AreaRegistration|HttpApplication|I(Transient|Scoped|Singleton)Dependency|I(Multiple)?ExamplesProvider|(Sub)?[Cc]lassMap(ping)?|I(Incremental|Source)Generator|DiagnosticAnalyzer|Code(Fix|Refactoring)Provider|(PS)?Cmdlet|MonoBehaviour|(Async)?FrostingTask|Installer|ServiceBase|I?DesignTimeServices|Maui(AppCompatActivity|(WinUI|UI)?Application(Delegate)?)|Summary)$/;
const SCANNED_MARKS =
  /^(Activity|Application|Register|Service|BroadcastReceiver|ContentProvider|(Inherited)?Export|ComVisible|ServiceContract|WebService|Generator|McpServer\w+Type|Cmdlet)$/;
const CALLED_MARKS =
  /^(JSInvokable|JSExport|ModuleInitializer|UnmanagedCallersOnly|Benchmark|WebMethod|OperationContract|Sql(Procedure|Function|Trigger)|McpServer\w+|KernelFunction|DbFunction)$/;
/** Calls that list the types of an assembly. */
const SCANS = [
  "GetTypes",
  "GetExportedTypes",
  "AddClasses",
  "RegisterAssemblyTypes",
  "AddAllTypesOf",
  "WithDefaultConventions",
  "BasedOn",
];

/** .NET code that is found by reflection. */
export const scannedTypes: Plugin = {
  name: "scanned_types",
  *declare(code) {
    const classes = code.classes.filter(({ file }) => file.isDotnet);
    const found = classes.filter((type) => !type.isAbstract && isScanned(type, code));
    const called = classes.flatMap(({ members }) => members.filter((it) => hasMark(it, CALLED_MARKS)));
    yield* [...found, ...called].map(rootOf("framework"));
    yield* classes.flatMap(conventionalMembers).map(rootOf("framework"));
    const isLibraryCall = ({ target, holder }: Call): boolean => !target && holder.file.isDotnet;
    const scans = code.calls(...SCANS).filter(isLibraryCall);
    for (const scan of scans) yield* scannedBy(scan, classes, code);
    // The test that picks from the list may stand in a method of its own.
    for (const filter of code.calls("IsAssignableFrom", "IsAssignableTo", "IsSubclassOf").filter(isLibraryCall)) {
      const isNearScan = scans.some(({ holder }) => holder.file === filter.holder.file && holder !== filter.holder);
      if (isNearScan) yield* scannedBy(filter, classes, code);
    }
  },
};

function hasMark({ attributes = [] }: CodeSymbol, marks: RegExp): boolean {
  return attributes.some(({ type }) => !type.symbol && marks.test(type.name));
}

function isScanned(type: CodeSymbol, code: Code): boolean {
  // The class of top-level statements, made public for the tests.
  if (type.name === "Program" && !type.namespace) return true;
  // A polyfill, which the compiler or another target framework uses.
  if (/^System(\.|$)/.test(type.namespace ?? "")) return true;
  if (hasMark(type, SCANNED_MARKS)) return true;
  return (
    Boolean(type.bases?.length) &&
    code.hierarchy.supertypes(type).some((it) => !it.symbol && SCANNED_BASES.test(it.name))
  );
}

/** Entity Framework's tools and the hosts of old look these up by name. */
function conventionalMembers({ name, members }: CodeSymbol): CodeSymbol[] {
  const pattern =
    name === "Program" ? /^(Create(Web)?HostBuilder|BuildWebHost|BuildAvaloniaApp)$/ : /^(Application|Session)_[A-Z]/;
  return members.filter((it) => it.kind === "method" && pattern.test(it.name));
}

/** The subtypes of the contracts that the scanning method names; if it names none, every class that has a contract. */
function scannedBy({ holder }: Call, classes: readonly CodeSymbol[], code: Code): Fact[] {
  const expressions = [holder.body ?? holder.value ?? []].flat();
  for (const expr of expressions) for (const part of partsOf(expr)) if (part) expressions.push(part);
  const named = expressions.flatMap((it) =>
    it.kind === "type" ? [it.type] : it.kind === "name" ? (it.typeArgs ?? []) : [],
  );
  const contracts = named
    .flatMap(({ symbol }) => code.symbols.get(symbol) ?? [])
    .filter((it) => code.hierarchy.subtypes(it).length > 1);
  const endings = code
    .body(holder)
    .sites.flatMap(({ expr }) =>
      expr.kind === "call" && expr.callee.kind === "name" && expr.callee.name === "EndsWith" ? expr.args : [],
    )
    .flatMap((it) => (it.kind === "literal" && typeof it.value === "string" ? [it.value] : []));
  const nearby = classes.filter(({ file }) => code.projects.runTogether(holder.file.project, file.project));
  const isFound = (type: CodeSymbol): boolean => {
    if (endings.some((ending) => type.name.endsWith(ending))) return true;
    if (contracts.length > 0)
      return code.hierarchy.supertypes(type).some((it) => contracts.some(({ id }) => id === it.symbol));
    return endings.length === 0 && (type.bases ?? []).some(({ symbol }) => symbol !== undefined);
  };
  // Plug-ins are loaded from projects that their host does not reference.
  const candidates = contracts.length > 0 && endings.length === 0 ? classes : nearby;
  return candidates.filter((type) => !type.isAbstract && isFound(type)).map(rootOf("reflection"));
}
