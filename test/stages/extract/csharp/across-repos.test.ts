import { expect, test } from "vitest";
import { extractCSharp } from "../../../../pipeline/stages/extract/csharp/extract-csharp.ts";
import { bindCSharp } from "../../../../pipeline/stages/merge/csharp/bind-csharp.ts";
import type { Repo } from "../../../../schemas/estate.ts";
import { estateOf, type Files, runJob } from "../../../support/estate.ts";

const project = (inner = "", sdk = "Microsoft.NET.Sdk") => `<Project Sdk="${sdk}">${inner}</Project>`;
const items = (inner: string) => project(`<ItemGroup>${inner}</ItemGroup>`);
const properties = (inner: string) => project(`<PropertyGroup>${inner}</PropertyGroup>`);
const PACKAGE = items('<PackageReference Include="acme.core" />');
const NAMED = properties("<PackageId>Acme.Core</PackageId>");
const nuspec = (files = "") =>
  `<?xml version="1.0"?><package><metadata><id>Acme.Core</id></metadata>${files}</package>`;

/** `shop/App` uses a class that both `core` and `decoy` declare. */
async function link(files: Files, submodules: Repo["submodules"] = []) {
  const estate = estateOf({
    "shop/App/App.csproj": project(),
    "shop/App/A.cs": "class A : Order {}",
    "core/src/Core/Core.csproj": project(),
    "core/src/Core/Order.cs": "public class Order {}",
    "decoy/Core/Core.csproj": project(),
    "decoy/Core/Order.cs": "public class Order {}",
    ...files,
  });
  const repos = estate.repos.map((repo) => (repo.name === "shop" ? { ...repo, submodules } : repo));
  const bound = bindCSharp(estate, await extractCSharp({ ...estate, repos }, runJob));
  return {
    references: bound.projects.find((it) => it.key === "shop/App")?.references,
    targets: bound.files.flatMap((file) => file.uses.map((use) => use.target)),
    diagnostics: bound.diagnostics.map((it) => `${it.code} ${it.file}`),
  };
}

const LINKED = { references: ["core/Core"], targets: ["cs core/Core Order#"], diagnostics: [] };
const [APP, CORE, DECOY] = ["shop/App/App.csproj", "core/src/Core/Core.csproj", "decoy/Core/Core.csproj"];

test.each<[string, Files]>([
  ["its package id", { [APP]: PACKAGE, [CORE]: NAMED }],
  ["its assembly name", { [APP]: PACKAGE, [CORE]: properties("<AssemblyName>Acme.Core</AssemblyName>") }],
  [
    "an id that Directory.Build.props composes",
    { [APP]: PACKAGE, "core/Directory.Build.props": properties("<PackageId>Acme.$(MSBuildProjectName)</PackageId>") },
  ],
  ["a nuspec beside it", { [APP]: PACKAGE, "core/src/Core/Core.nuspec": nuspec() }],
  [
    "a nuspec that lists its assembly",
    { [APP]: PACKAGE, "core/pack/Acme.nuspec": nuspec('<files><file src="..\\bin\\Core.dll" target="lib" /></files>') },
  ],
  ["packages.config", { "shop/App/packages.config": '<packages><package id="Acme.Core" /></packages>', [CORE]: NAMED }],
  [
    "a central package version",
    {
      [APP]: PACKAGE,
      "shop/Directory.Packages.props": items('<PackageVersion Include="Acme.Core" Version="1" />'),
      [CORE]: NAMED,
    },
  ],
  [
    "a global package reference",
    { "shop/Directory.Packages.props": items('<GlobalPackageReference Include="Acme.Core" />'), [CORE]: NAMED },
  ],
  [
    "an assembly reference",
    {
      [APP]: items('<Reference Include="Acme.Lib, Version=1.0" />'),
      [CORE]: properties("<PackageId>P</PackageId><AssemblyName>Acme.Lib</AssemblyName>"),
    },
  ],
  [
    "a package whose namesake is not packed",
    { [APP]: items('<PackageReference Include="Core" />'), [DECOY]: properties("<IsPackable>false</IsPackable>") },
  ],
  [
    "a path that leaves the repository",
    { [APP]: items('<ProjectReference Include="..\\..\\core\\src\\Core\\Core.csproj" />') },
  ],
  [
    "a path to a checkout of another name",
    { [APP]: items('<ProjectReference Include="../../acme-core/src/Core/Core.csproj" />') },
  ],
])("another repository's project is found by %s", async (_, files) => {
  expect(await link(files)).toEqual(LINKED);
});

test("a submodule stands for its sibling", async () => {
  const files = { [APP]: items('<ProjectReference Include="../lib/shared/Core/Core.csproj" />') };
  expect(await link(files, [{ path: "lib/shared", repo: "decoy" }])).toEqual({
    references: ["decoy/Core"],
    targets: ["cs decoy/Core Order#"],
    diagnostics: [],
  });
});

test.each<[string, Files]>([
  [
    "a version alone",
    { "shop/Directory.Packages.props": items('<PackageVersion Include="Acme.Core" />'), [CORE]: NAMED },
  ],
  [
    "a removed reference",
    { "shop/Directory.Build.props": PACKAGE, [APP]: items('<PackageReference Remove="Acme.Core" />'), [CORE]: NAMED },
  ],
  [
    "a web application named like a package",
    { [APP]: PACKAGE, "site/Acme.Core.csproj": project("", "Microsoft.NET.Sdk.Web") },
  ],
])("%s links nothing", async (_, files) => {
  expect(await link(files)).toEqual({ references: [], targets: [], diagnostics: [] });
});

test("a package that two repositories build is reported, not guessed", async () => {
  expect(await link({ [APP]: PACKAGE, [CORE]: NAMED, [DECOY]: NAMED })).toEqual({
    references: [],
    targets: [],
    diagnostics: [`ambiguous_reference ${APP}`],
  });
});
