import type { Neighbour } from "../../../schemas/answers/describe.ts";
import { spaced } from "../parts/words.ts";

const RULES: ReadonlyMap<string, string> = new Map([
  ["binder", "The name in the source resolves to it."],
  ["overload", "One of several declarations that the name could mean."],
  ["likeliest_overload", "The overload that fits the arguments best."],
  ["argument_count", "Chosen by its name and the number of arguments."],
  ["extension_in_scope", "An extension method of that name is in scope."],
  ["function_value", "It is passed as a value, and called here."],
  ["implementation", "One of the implementations that could run."],
  ["only_implementation", "The only implementation in the estate."],
  ["registered_implementation", "The implementation registered for dependency injection."],
  ["type_argument", "A type argument selects it."],
  ["dynamic_sql", "Named in SQL that is built as a string."],
  ["dynamic_sql_pattern", "Its name fits SQL that is built as a string."],
  ["sql_same_name", "One of several SQL objects of that name."],
  ["unbound_names", "A name that could not be resolved is the same as its own."],
  ["untyped_receivers", "A member of that name is used on a value of unknown type."],
  ["configuration", "The configuration declares it."],
]);

/** Any other rule is named after a library. These are the ones whose name is more than capitals and spaces. */
const LIBRARIES: ReadonlyMap<string, string> = new Map([
  ["ado_net", "ADO.NET"],
  ["angular_http", "Angular's HttpClient"],
  ["aspnet_controllers", "ASP.NET controllers"],
  ["dapper_contrib", "Dapper.Contrib"],
  ["dotnet_http_client", "HttpClient"],
  ["dotnet_markup", ".NET markup"],
  ["event_bus", "an event bus"],
  ["fastendpoints", "FastEndpoints"],
  ["fetch", "fetch"],
  ["generated_client", "a generated client"],
  ["grpc", "gRPC"],
  ["jquery", "jQuery"],
  ["linq_to_db", "LINQ to DB"],
  ["masstransit", "MassTransit"],
  ["mediatr", "MediatR"],
  ["minimal_apis", "minimal APIs"],
  ["mssql", "mssql"],
  ["mvc_views", "MVC views"],
  ["nservicebus", "NServiceBus"],
  ["nest_controllers", "NestJS"],
  ["nest_messages", "NestJS"],
  ["next_handlers", "Next.js"],
  ["next_pages", "Next.js"],
  ["ngrx", "NgRx"],
  ["ofetch", "ofetch"],
  ["openapi_fetch", "openapi-fetch"],
  ["pg", "node-postgres"],
  ["restsharp", "RestSharp"],
  ["rtk_query", "RTK Query"],
  ["signalr", "SignalR"],
  ["single_file_components", "single-file components"],
  ["sveltekit", "SvelteKit"],
  ["sveltekit_handlers", "SvelteKit"],
  ["swr", "SWR"],
  ["typeorm", "TypeORM"],
]);

const BY_RELATION: Readonly<Partial<Record<Neighbour["relation"], string>>> = {
  requests: "The route fits a request made with",
  handled_by: "The route is declared with",
  executes: "Run with",
  reads: "Read with",
  writes: "Written with",
  renders: "Shown by",
};

export function ruleWords(rule: string, relation: Neighbour["relation"]): string {
  const library = LIBRARIES.get(rule) ?? spaced(rule).replace(/\b\w/g, (letter) => letter.toUpperCase());
  return RULES.get(rule) ?? `${BY_RELATION[relation] ?? "Follows from the conventions of"} ${library}.`;
}
