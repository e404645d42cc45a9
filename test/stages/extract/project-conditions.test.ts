import { expect, it } from "vitest";
import { bind } from "../../support/estate.ts";

it.each([
  [
    "'$(IsTestProject)' == '' and ($(MSBuildProjectName.EndsWith('.Check')) or $(MSBuildProjectName.Contains('Spec')))",
    ["api/Shop.Check"],
  ],
  ["!$(MSBuildProjectName.StartsWith('Shop.A'))", ["api/Shop.Check"]],
  ["'$(MSBuildProjectName.EndsWith(`.Check`))' == 'true'", ["api/Shop.Check"]],
  ["$([System.Text.RegularExpressions.Regex]::IsMatch($(MSBuildProjectName), 'Check'))", []],
  ["Exists('tests.json')", []],
])("takes for tests only the projects for which %s is known to hold", async (condition, tests) => {
  const { projects } = await bind({
    "api/Directory.Build.props": `<Project><PropertyGroup><IsTestProject Condition="${condition}">true</IsTestProject></PropertyGroup></Project>`,
    "api/a/Shop.Api.csproj": '<Project Sdk="Microsoft.NET.Sdk" />',
    "api/a/A.cs": "class A {}",
    "api/b/Shop.Check.csproj": '<Project Sdk="Microsoft.NET.Sdk" />',
    "api/b/B.cs": "class B {}",
  });
  expect(projects.filter(({ isTest }) => isTest).map(({ key }) => key)).toEqual(tests);
});
