import { expect, it } from "vitest";
import { graphOf } from "../../../../support/estate.ts";
import { namesOf, reachedFrom } from "../../../../support/graph-text.ts";
import { serverWith } from "../../../../support/servers.ts";

it("runs a page's hooks, handlers and children, and nothing else", async () => {
  const graph = await graphOf({
    ...serverWith("api", "GET /pets", "DELETE /pets/{id}", "PUT /pets/{id}", "GET /owners", "GET /vets"),
    "ui/Ui.csproj": '<Project Sdk="Microsoft.NET.Sdk.BlazorWebAssembly" />',
    "ui/Pets.razor": `@page "/pets/{page:int?}"
@inject HttpClient Http
<button @onclick="Remove">Remove</button>
<a href="/vets">Vets</a>
<OwnerList />
@code {
  int id;
  protected override async Task OnInitializedAsync() => await Http.GetFromJsonAsync<string[]>("pets");
  async Task Remove() => await Http.SendAsync(new HttpRequestMessage(HttpMethod.Delete, $"pets/{id}"));
  async Task Unused() => await Http.PutAsJsonAsync($"pets/{id}", 1);
}`,
    "ui/OwnerList.razor": `@inject HttpClient Http
@code { protected override void OnParametersSet() => Http.GetAsync("/owners"); }`,
    "ui/Vets.razor": `@page "/vets"
@inject HttpClient Http
@code { protected override void OnInitialized() => Http.GetAsync("/vets"); }`,
  });
  expect(namesOf(graph, "screen")).toEqual(["/pets/{page?}", "/vets"]);
  expect(reachedFrom(graph, "/pets/{page?}")).toEqual(["DELETE /pets/{id}", "GET /owners", "GET /pets"]);
});

it("gives a dialog to the page that opens it, also through a generic wrapper", async () => {
  const loading = (path: string) =>
    `@inject HttpClient Http\n@code { protected override void OnInitialized() => Http.GetAsync("${path}"); }`;
  const graph = await graphOf({
    ...serverWith("api", "GET /pets", "GET /vets", "GET /toys"),
    "ui/Ui.csproj": '<Project Sdk="Microsoft.NET.Sdk.BlazorWebAssembly" />',
    "ui/Dialogs.cs": "public class Dialogs(IDialogService service) { public void Ask<T>() => service.ShowAsync<T>(); }",
    "ui/PetDialog.razor": loading("/pets"),
    "ui/VetDialog.razor": loading("/vets"),
    "ui/ToyDialog.razor": loading("/toys"),
    "ui/One.razor": `@page "/one"\n@inject Dialogs Dialogs\n@inject IModalService Modal
@code { protected override void OnInitialized() { Dialogs.Ask<PetDialog>(); Modal.Show(typeof(VetDialog)); } }`,
    "ui/Two.razor": `@page "/two"\n@inject Dialogs Dialogs\n@code { protected override void OnInitialized() => Dialogs.Ask<ToyDialog>(); }`,
  });
  expect(reachedFrom(graph, "/one")).toEqual(["GET /pets", "GET /vets"]);
  expect(reachedFrom(graph, "/two")).toEqual(["GET /toys"]);
});
