// The far end of a chain, for tests that are about its near end.

export const WEB_PROJECT = '<Project Sdk="Microsoft.NET.Sdk.Web" />';

/** An ASP.NET project in a repository of its own that serves routes such as `GET /pets/{id}`. */
export function serverWith(repo: string, ...routes: string[]) {
  const actions = routes.map((route, index) => {
    const [verb, path] = route.split(" ");
    return `[Http${verb[0]}${verb.slice(1).toLowerCase()}("${path}")] public void Action${index}() {}`;
  });
  return {
    [`${repo}/${repo}.csproj`]: WEB_PROJECT,
    [`${repo}/MainController.cs`]: `public class MainController : ControllerBase {\n${actions.join("\n")}\n}`,
  };
}

export function databaseWith(...procedures: string[]) {
  return { "db/procedures.sql": procedures.map((name) => `CREATE PROCEDURE dbo.${name} AS SELECT 1\nGO\n`).join("") };
}
