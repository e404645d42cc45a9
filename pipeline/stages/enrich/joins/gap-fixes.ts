import type { Gap } from "../plugin.ts";

const BY_REASON: Readonly<Record<string, string>> = {
  host_outside_estate: 'If the host is one of your services, map it in "services".',
  no_such_route: 'Add the serving repository to "repos", or map the base URL in "services".',
  not_in_api_document: "Correct the request, or update the OpenAPI document of its service.",
  changed_since_indexed: "Run the indexer again.",
  not_indexed: "Give the indexer what it needs to type this use, such as an annotation, and run it again.",
  too_many_routes_fit: 'Map the base URL in "services".',
  no_such_object: 'Add the repository that defines it to "repos", or map the project in "databases".',
  no_such_database: 'Name the database in "databases".',
};

/** The setting that would close a gap. */
export function fixFor({ reason, fix }: Gap): string {
  return fix ?? BY_REASON[reason] ?? 'State the target in "edges".';
}
