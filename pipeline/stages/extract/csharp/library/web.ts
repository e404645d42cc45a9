import { spell } from "./spell.ts";

const SERVICES = "this IServiceCollection services";
const ROUTES = "this IEndpointRouteBuilder routes";
const REQUEST =
  "ClaimsPrincipal User; HttpContext HttpContext; HttpRequest Request; HttpResponse Response; ModelStateDictionary ModelState; IUrlHelper Url; RouteData RouteData;";

export const WEB = `
class HttpClient {
  Uri BaseAddress; Task<string> GetStringAsync(...);
  ${spell("Get Post Put Patch Delete Send", "Task<HttpResponseMessage> $Async(...);")}
}
static class HttpClientJson {
  ${spell("PostAsJson PutAsJson PatchAsJson", "static Task<HttpResponseMessage> $Async<T>(this HttpClient client, object url, T body, ...);")}
  ${spell("GetFromJson DeleteFromJson", "static Task<T> $Async<T>(this HttpClient client, ...);")}
}
interface IHttpClientFactory { HttpClient CreateClient(...); }
class HttpMethod { static HttpMethod Get, Post, Put, Patch, Delete, Head, Options; }
class HttpRequestMessage { HttpMethod Method; Uri RequestUri; HttpContent Content; }
class HttpResponseMessage { HttpContent Content; bool IsSuccessStatusCode; string ReasonPhrase; HttpResponseMessage EnsureSuccessStatusCode(); }
class HttpContent { Task<string> ReadAsStringAsync(...); Task<T> ReadFromJsonAsync<T>(...); Task<T> ReadAsAsync<T>(...); }
class WebApplicationFactory<T> { HttpClient CreateClient(...); IServiceProvider Services; TestServer Server; }

interface IConfiguration { string this[string key] { get; } IConfigurationSection GetSection(string key); IConfigurationSection GetRequiredSection(string key);
  string GetConnectionString(string name); T GetValue<T>(...); T Get<T>(...); }
interface IConfigurationSection : IConfiguration { string Value { get; } }
interface IConfigurationRoot : IConfiguration {} class ConfigurationManager : IConfigurationRoot {}
interface IOptions<T> { T Value { get; } } interface IOptionsSnapshot<T> : IOptions<T> { T Get(string name); }
interface IOptionsMonitor<T> { T CurrentValue { get; } T Get(string name); IDisposable OnChange(Action<T> changed); }
class Options { static IOptions<T> Create<T>(T value); }
class OptionsBuilder<T> { ${spell("Configure PostConfigure", "OptionsBuilder<T> $(Action<T> set); OptionsBuilder<T> $<D>(Action<T, D> set); OptionsBuilder<T> $<D, E>(Action<T, D, E> set); OptionsBuilder<T> $<D, E, F>(Action<T, D, E, F> set);")}
  OptionsBuilder<T> Validate(Func<T, bool> test, ...); ${spell("Bind BindConfiguration ValidateDataAnnotations", "OptionsBuilder<T> $(...);")} }
interface ILogger { ${spell("Trace Debug Information Warning Error Critical", "void Log$(string message, ...); void Log$(Exception error, string message, ...);")} }
interface ILogger<T> : ILogger {}
interface IServiceProvider { ${spell("CreateScope CreateAsyncScope", "IServiceScope $();")} }
interface IServiceScopeFactory { ${spell("CreateScope CreateAsyncScope", "IServiceScope $();")} }
interface IServiceScope { IServiceProvider ServiceProvider { get; } }
interface IServiceCollection {}
class ServiceCollection : IServiceCollection {}
class ActivatorUtilities { static T CreateInstance<T>(...); }
static class Services {
  ${spell("GetService GetRequiredService GetKeyedService GetRequiredKeyedService", "static T $<T>(this object provider, ...);")}
  ${spell("GetServices GetKeyedServices", "static IEnumerable<T> $<T>(this object provider, ...);")} static IServiceProvider BuildServiceProvider(${SERVICES}, ...);
  ${spell(
    "AddSingleton AddScoped AddTransient TryAddSingleton TryAddScoped TryAddTransient AddHostedService",
    `
  static IServiceCollection $<T>(${SERVICES}); static IServiceCollection $<T, U>(${SERVICES});
  static IServiceCollection $<T>(${SERVICES}, Func<IServiceProvider, T> create); static IServiceCollection $<T>(${SERVICES}, T instance);
  static IServiceCollection $<T, U>(${SERVICES}, Func<IServiceProvider, U> create); static IServiceCollection $(${SERVICES}, Type service, ...);`,
  )}
  ${spell("Configure PostConfigure", `static IServiceCollection $<T>(${SERVICES}, Action<T> set); static IServiceCollection $<T>(${SERVICES}, string name, Action<T> set);`)}
  static OptionsBuilder<T> AddOptions<T>(${SERVICES}, ...);
  static IHttpClientBuilder AddHttpClient(${SERVICES}, string name, Action<HttpClient> set = null);
  static IHttpClientBuilder AddHttpClient<T>(${SERVICES}, Action<HttpClient> set = null);
  static IHttpClientBuilder AddHttpClient<T, U>(${SERVICES}, Action<HttpClient> set = null);
  static AuthenticationBuilder AddScheme<O, H>(this object builder, string name, Action<O> set);
  static AuthenticationBuilder AddScheme<O, H>(this object builder, string name, string label, Action<O> set);
}
interface IHost { IServiceProvider Services { get; } }
interface IHostApplicationBuilder { IServiceCollection Services { get; } ConfigurationManager Configuration { get; } IWebHostEnvironment Environment { get; } }
interface IApplicationBuilder { IServiceProvider ApplicationServices { get; } IApplicationBuilder UseEndpoints(Action<IEndpointRouteBuilder> map); }
interface IEndpointRouteBuilder {} interface IEndpointConventionBuilder {}
class WebApplicationBuilder : IHostApplicationBuilder { WebApplication Build(); }
class HostApplicationBuilder : IHostApplicationBuilder { IHost Build(); }
class WebApplication : IHost, IApplicationBuilder, IEndpointRouteBuilder { static WebApplicationBuilder CreateBuilder(...); static WebApplicationBuilder CreateSlimBuilder(...); IConfiguration Configuration; }
class Host { static HostApplicationBuilder CreateApplicationBuilder(...); }
class RouteGroupBuilder : IEndpointRouteBuilder, IEndpointConventionBuilder {} class RouteHandlerBuilder : IEndpointConventionBuilder {}
static class Endpoints {
  static RouteGroupBuilder MapGroup(${ROUTES}, ...);
  ${spell("MapGet MapPost MapPut MapPatch MapDelete MapMethods", `static RouteHandlerBuilder $(${ROUTES}, ...);`)}
  ${spell("RequireAuthorization AllowAnonymous WithTags WithName WithSummary WithDescription WithOpenApi HasApiVersion", "static T $<T>(this T builder, ...);")}
}
class DefaultHttpContext : HttpContext {}
class HttpContext { static HttpContext Current; HttpRequest Request; HttpResponse Response; ClaimsPrincipal User; IServiceProvider RequestServices; }
interface IHttpContextAccessor { HttpContext HttpContext { get; } }
class HttpRequest { HttpContext HttpContext; ValueTask<T> ReadFromJsonAsync<T>(...); }
interface IIdentity { string Name { get; } }
class ClaimsPrincipal { IIdentity Identity; IEnumerable<Claim> Claims; Claim FindFirst(...); string FindFirstValue(...); } class Claim { string Type, Value; }
class ControllerBase { ${REQUEST} } class Controller : ControllerBase { dynamic ViewBag, ViewData, TempData; }
class PageModel { ${REQUEST} dynamic ViewData, TempData; } class ApiController { ${REQUEST} }
class HubCallerContext { ClaimsPrincipal User; string ConnectionId, UserIdentifier; }
class Hub { HubCallerContext Context; IHubCallerClients Clients; IGroupManager Groups; }
class Hub<T> : Hub { IHubClients<T> Clients; } interface IHubContext<H, T> { IHubClients<T> Clients { get; } }
interface IHubClients<T> { T All { get; } T Caller { get; } T Others { get; } ${spell("Client Clients Group Groups User Users AllExcept OthersInGroup", "T $(...);")} }
${spell("ActionResult Ok Created BadRequest NotFound JsonHttpResult", "class $<T> { T Value; }")}
class UserManager<U> { ${spell("Create Update Delete AddToRole RemoveFromRole ChangePassword ResetPassword ConfirmEmail AddLogin", "Task<IdentityResult> $Async(...);")}
  Task<IList<U>> GetUsersInRoleAsync(...); IQueryable<U> Users; IdentityOptions Options; ILogger Logger; ${spell("FindById FindByName FindByEmail FindByLogin GetUser", "Task<U> $Async(...);")} }
class SignInManager<U> { UserManager<U> UserManager; }
interface IAuthorizationService { Task<AuthorizationResult> AuthorizeAsync(ClaimsPrincipal user, object resource, object policy); }
interface IHubContext<H> { IHubClients Clients { get; } IGroupManager Groups { get; } }
interface IDistributedCache { byte[] Get(string key); Task<byte[]> GetAsync(string key, CancellationToken token = default);
  void Set(string key, byte[] value, ...); Task SetAsync(string key, byte[] value, ...); }
interface IMemoryCache { T Set<T>(object key, T value, ...); T Get<T>(...); bool TryGetValue<T>(object key, out T value); T GetOrCreate<T>(object key, Func<ICacheEntry, T> create); Task<T> GetOrCreateAsync<T>(object key, Func<ICacheEntry, Task<T>> create); }

class ComponentBase {} class LayoutComponentBase : ComponentBase { RenderFragment Body; }
delegate void RenderFragment(RenderTreeBuilder builder); delegate RenderFragment RenderFragment<T>(T value);
delegate void EventCallback(); delegate void EventCallback<T>(T value);
interface IJSRuntime { ValueTask<T> InvokeAsync<T>(...); }
class RazorPage<M> { M Model; HtmlHelper<M> Html; ClaimsPrincipal User; HttpContext Context; UrlHelper Url; DynamicViewData ViewBag; dynamic ViewData, TempData, Layout; }
class WebViewPage<M> : RazorPage<M> {} class UrlHelper : IUrlHelper {} class HtmlHelper : IHtmlHelper {} class HtmlHelper<M> : HtmlHelper, IHtmlHelper<M> {}
interface IHtmlHelper<M> : IHtmlHelper { ${spell("Display DisplayName Editor Label TextBox TextArea Hidden Password CheckBox RadioButton DropDownList ValidationMessage", "dynamic $For<R>(Func<M, R> member, ...);")} }
`;
