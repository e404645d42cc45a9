import { type Area, type Entity, lines, type Sources } from "./design.ts";

const SHARED = `using System.Data;
using Dapper;

namespace Estate.Shared;

public interface IRepository<T> where T : class
{
    Task<T> ReadAsync(int id);
    Task<IEnumerable<T>> SearchAsync(string text);
    Task SaveAsync(T item);
    Task DeleteAsync(int id);
}

public abstract class Repository<T>(IDbConnection connection) : IRepository<T> where T : class
{
    public async Task<T> ReadAsync(int id) => (await QueryAsync("Read", new { Id = id })).SingleOrDefault();
    public Task<IEnumerable<T>> SearchAsync(string text) => QueryAsync("Search", new { Text = text });
    public Task SaveAsync(T item) => QueryAsync("Save", item);
    public Task DeleteAsync(int id) => QueryAsync("Delete", new { Id = id });

    protected Task<IEnumerable<T>> QueryAsync(string verb, object values) =>
        connection.QueryAsync<T>($"[dbo].[{typeof(T).Name}_{verb}]", values, commandType: CommandType.StoredProcedure);
}

public interface IAudit
{
    Task RecordAsync(int subject, string action);
}

public class Audit(IDbConnection connection) : IAudit
{
    public Task RecordAsync(int subject, string action) =>
        connection.ExecuteAsync("[dbo].[AuditEntry_Add]", new { subject, action }, commandType: CommandType.StoredProcedure);
}

public static class Guard
{
    public static T Found<T>(T item) where T : class => item ?? throw new KeyNotFoundException();
    public static string Tidy(this string text) => string.IsNullOrWhiteSpace(text) ? null : text.Trim();
}
`;

export function apiSources(areas: readonly Area[]): Sources {
  const files: Sources = { "api/Shared/Shared.csproj": project("", ["Dapper"], []), "api/Shared/Shared.cs": SHARED };
  for (const { name, entities } of areas) {
    const others = new Set(entities.flatMap(({ uses }) => uses.map(({ area }) => area)).filter((it) => it !== name));
    const references = ["Shared", ...[...others].map((area) => `${area}.Core`)];
    files[`api/${name}.Core/${name}.Core.csproj`] = project("", [], references);
    files[`api/${name}.Api/${name}.Api.csproj`] = project(".Web", [], [`${name}.Core`]);
    files[`api/${name}.Api/Program.cs`] = `using Estate.Shared;
using Estate.${name};

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers();
builder.Services.AddScoped<IAudit, Audit>();
${lines(entities, (it) => lines(["Repository", "Service"], (role) => `builder.Services.AddScoped<I${it.name}${role}, ${it.name}${role}>();`))}
var app = builder.Build();
app.MapControllers();
app.Run();
`;
    for (const entity of entities) Object.assign(files, classesOf(entity));
  }
  return files;
}

function project(sdk: string, packages: readonly string[], references: readonly string[]): string {
  return `<Project Sdk="Microsoft.NET.Sdk${sdk}">
  <PropertyGroup><TargetFramework>net8.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
  <ItemGroup>
${lines(packages, (name) => `    <PackageReference Include="${name}" />`)}
${lines(references, (name) => `    <ProjectReference Include="../${name}/${name}.csproj" />`)}
  </ItemGroup>
</Project>
`;
}

function classesOf({ name, area, path, fields, actions, uses }: Entity): Sources {
  const namespaces = new Set(["Shared", ...uses.map((used) => used.area).filter((it) => it !== area)]);
  const head = `${lines([...namespaces], (it) => `using Estate.${it};`)}\n\nnamespace Estate.${area};\n`;
  const properties = lines(fields, (field) => `    public string ${field} { get; set; }`);
  const declared = lines(actions, (action) => `    Task ${action}Async(int id);`);
  const injected = uses.map((used) => `, I${used.name}Service the${used.name}Service`).join("");
  const core = `api/${area}.Core/${name}`;
  return {
    [`${core}/${name}.cs`]: `${head}
public class ${name}
{
    public int Id { get; set; }
${lines(uses, (used) => `    public int ${used.name}Key { get; set; }`)}
${properties}
}
`,
    [`${core}/I${name}Repository.cs`]: `${head}\npublic interface I${name}Repository : IRepository<${name}>\n{\n${declared}\n}\n`,
    [`${core}/${name}Repository.cs`]: `using System.Data;
${head}
public class ${name}Repository(IDbConnection connection) : Repository<${name}>(connection), I${name}Repository
{
${lines(actions, (action) => `    public Task ${action}Async(int id) => QueryAsync("${action}", new { Id = id });`)}
}
`,
    [`${core}/I${name}Service.cs`]: `${head}
public interface I${name}Service
{
    Task<${name}> GetAsync(int id);
    Task<List<${name}>> SearchAsync(string text);
    Task SaveAsync(${name} item);
    Task DeleteAsync(int id);
${declared}
}
`,
    [`${core}/${name}Service.cs`]: `${head}
public class ${name}Service(I${name}Repository repository, IAudit audit${injected}) : I${name}Service
{
    public async Task<${name}> GetAsync(int id) => Guard.Found(await repository.ReadAsync(id));

    public async Task<List<${name}>> SearchAsync(string text)
    {
        var found = await repository.SearchAsync(text.Tidy());
        return found.Where(item => item.${fields[0]} != null).OrderBy(item => item.Id).Take(100).ToList();
    }

    public async Task SaveAsync(${name} item)
    {
${lines(fields, (field) => `        if (item.${field}?.Length > 200) throw new ArgumentException("${field} is too long.");`)}
${lines(uses, (used) => `        await the${used.name}Service.GetAsync(item.${used.name}Key);`)}
        await repository.SaveAsync(item);
        await audit.RecordAsync(item.Id, "${name} saved");
    }

    public Task DeleteAsync(int id) => repository.DeleteAsync(id);
${lines(
  actions,
  (action) => `
    public async Task ${action}Async(int id)
    {
        var item = await GetAsync(id);
        if (string.IsNullOrEmpty(item.${fields[0]})) throw new InvalidOperationException($"${name} {id} is incomplete.");
        await repository.${action}Async(item.Id);
    }`,
)}
}
`,
    [`api/${area}.Api/Models/${name}Form.cs`]: `${head}
public class ${name}Form
{
${properties}

    public ${name} ToEntity(int id) => new ${name}
    {
        Id = id,
${lines(fields, (field) => `        ${field} = ${field}.Tidy(),`)}
    };
}
`,
    [`api/${area}.Api/Controllers/${name}Controller.cs`]: `using Microsoft.AspNetCore.Mvc;
${head}
[ApiController]
[Route("${path.slice(1)}")]
public class ${name}Controller(I${name}Service service) : ControllerBase
{
    [HttpGet]
    public Task<List<${name}>> Search([FromQuery] string text) => service.SearchAsync(text);

    [HttpGet("{id:int}")]
    public Task<${name}> Get(int id) => service.GetAsync(id);

    [HttpPut("{id:int}")]
    public Task Save(int id, [FromBody] ${name}Form form) => service.SaveAsync(form.ToEntity(id));

    [HttpDelete("{id:int}")]
    public Task Delete(int id) => service.DeleteAsync(id);
${lines(actions, (action) => `\n    [HttpPost("{id:int}/${action.toLowerCase()}")]\n    public Task ${action}(int id) => service.${action}Async(id);`)}
}
`,
  };
}
