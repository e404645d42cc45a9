import { type Code, type CodeSymbol, type Fact, isCallable, type Plugin } from "../../plugin.ts";
import { libraryBases, libraryCalls } from "./static-types.ts";

interface Contract {
  readonly base: RegExp;
  /** The members that the framework calls, besides the constructor. */
  readonly members: RegExp;
  readonly reason: string;
}

const CONTRACTS: readonly Contract[] = [
  {
    base: /^(BackgroundService|IHosted(Lifecycle)?Service)$/,
    members: /^(Execute|Start|Stop|Starting|Started|Stopping|Stopped)Async$/,
    reason: "job",
  },
  { base: /^I(Job|Invocable)$/, members: /^(Execute|Invoke)$/, reason: "job" },
  {
    base: /^(I(Stream)?PipelineBehavior|IRequest(Pre|Post)Processor|IRequestException(Handler|Action))$/,
    members: /^(Handle|Process|Execute)$/,
    reason: "framework",
  },
  { base: /^AbstractValidator$/, members: /^(Pre)?Validate(Async)?$/, reason: "framework" },
  { base: /^(I?EntityTypeConfiguration|ComplexTypeConfiguration)$/, members: /^Configure$/, reason: "framework" },
  {
    base: /^(Migration|DbMigration|ModelSnapshot|DbMigrationsConfiguration)$/,
    members: /^(Up|Down|Seed|Build(Target)?Model)$/,
    reason: "migration",
  },
  { base: /^IDesignTimeDbContextFactory$/, members: /^CreateDbContext$/, reason: "migration" },
  { base: /DbContext$/, members: /^(OnModelCreating|OnConfiguring|ConfigureConventions)$/, reason: "framework" },
];
const ANY_BASE = new RegExp(CONTRACTS.map(({ base }) => base.source).join("|"));

/** Hosted services, jobs and other classes that a library makes and calls by itself. */
export const frameworkRoots: Plugin = {
  name: "dotnet_roots",
  declare: (code) =>
    code.classes
      .flatMap((type) => [...contractRoots(type, code), ...functionRoots(type, code)])
      .concat(recurringJobs(code)),
};

function contractRoots(type: CodeSymbol, code: Code): Fact[] {
  const bases = type.isAbstract ? [] : libraryBases(type, ANY_BASE, code);
  return CONTRACTS.filter(({ base }) => bases.some(({ name }) => base.test(name))).flatMap(({ members, reason }) => {
    const called = code.hierarchy
      .membersOf(type)
      .filter((it) =>
        it.kind === "constructor"
          ? it.owner === type
          : isCallable(it) && members.test(it.name.slice(it.name.lastIndexOf(".") + 1)),
      );
    const isOwn = called.some((it) => it.owner === type && it.kind !== "constructor");
    // The class stands for what it inherits, and for a constructor that does all the work.
    return [...(isOwn ? [] : [type]), ...called.filter((it) => it.kind !== "constructor" || !isOwn)].map(
      (symbol): Fact => ({ kind: "root", symbol, reason }),
    );
  });
}

/** Azure Functions, in process and isolated. */
function functionRoots(type: CodeSymbol, code: Code): Fact[] {
  if (!type.file.isDotnet) return [];
  return type.members
    .filter((it) =>
      it.parameters?.some(({ attributes }) => attributes?.some((attribute) => attribute.type.name.endsWith("Trigger"))),
    )
    .filter((it) => code.attributes(it, "Function", "FunctionName").length > 0 || it.visibility === "public")
    .map((symbol) => ({ kind: "root", symbol, reason: "job" }));
}

/** Hangfire's lambdas are calls like any other; a recurring one also runs with no caller. */
function recurringJobs(code: Code): Fact[] {
  return libraryCalls(code, "AddOrUpdate")
    .filter(({ receiverType }) => /^(RecurringJob|IRecurringJobManager)$/.test(receiverType?.name ?? ""))
    .flatMap(({ holder, expr }) =>
      code.body(holder).sites.flatMap(({ scope, expr: job }) => {
        const isJob = scope.kind === "lambda" && scope.passedTo === expr && job.kind === "call";
        return (isJob && job.callee.kind === "name" && code.symbols.get(job.callee.target)) || [];
      }),
    )
    .flatMap((method) =>
      (method.owner ? code.hierarchy.subtypes(method.owner) : []).map((type) =>
        code.hierarchy.implementation(type, method),
      ),
    )
    .filter(({ body, file }) => body && !file.isTest)
    .map((symbol) => ({ kind: "root", symbol, reason: "job" }));
}
