import { expect, test } from "vitest";
import { graphOf } from "../../../../support/estate.ts";
import { edgesOf, gapsOf, reachedFrom } from "../../../../support/graph-text.ts";
import { databaseWith, WEB_PROJECT } from "../../../../support/servers.ts";

const app = (code) => ({ "app/App.csproj": WEB_PROJECT, "app/App.cs": code });
const TABLES = { "db/tables.sql": "CREATE TABLE dbo.Pets (Id int)\nGO\nCREATE TABLE dbo.tbl_owner (Id int)" };

test("ADO.NET commands run their text, however it is given", async () => {
  const graph = await graphOf({
    ...databaseWith("A", "B", "C", "D", "E", "F"),
    ...TABLES,
    ...app(`class Data(SqlConnection connection) {
      void Created() { using var command = new SqlCommand("[dbo].[A]", connection); command.ExecuteNonQuery(); }
      void Initialised() => new NpgsqlCommand { CommandText = "B" }.ExecuteScalar();
      void Run(string name) { var command = connection.CreateCommand(); command.CommandText = name; command.ExecuteReader(); }
      void Wrapped() => Run("C");
      void Twice(IDbCommand command) { command.CommandText = "D"; command.ExecuteNonQuery(); command.CommandText = "E"; command.ExecuteNonQuery(); }
      void Filled(DataSet rows) => new SqlDataAdapter("SELECT * FROM Pets", connection).Fill(rows);
      void Copied(DataTable rows) { var copy = new SqlBulkCopy(connection); copy.DestinationTableName = "dbo.Pets"; copy.WriteToServer(rows); }
      void Decoy(MenuItem item) { item.CommandText = "F"; item.Show(); new RelayCommand("F"); }
    }`),
  });
  expect(edgesOf(graph, "executes", "reads", "writes")).toEqual([
    "Data.Copied -writes-> dbo.Pets",
    "Data.Created -executes-> dbo.A",
    "Data.Filled -reads-> dbo.Pets",
    "Data.Initialised -executes-> dbo.B",
    "Data.Twice -executes-> dbo.D",
    "Data.Twice -executes-> dbo.E",
    "Data.Wrapped -executes-> dbo.C",
  ]);
  expect(gapsOf(graph)).toEqual([]);
});

test.each([
  '{ typeof(Owner), "tbl_owner" }, { typeof(Pet), "Pets" }',
  '[typeof(Owner)] = "tbl_owner", [typeof(Pet)] = "Pets"',
])("a repository that looks its table up in %s reaches its entity's", async (entries) => {
  const graph = await graphOf({
    ...TABLES,
    ...app(`class Pet {} class Owner {}
      static class Names { public static readonly Dictionary<Type, string> Tables = new() { ${entries} }; }
      class Repository<T>(IDbConnection connection) { public object All() => connection.Query<T>($"SELECT * FROM {Names.Tables[typeof(T)]}"); }
      class Shop(Repository<Pet> pets, Repository<Owner> owners) { object Pets() => pets.All(); object Owners() => owners.All(); }`),
  });
  expect(edgesOf(graph, "reads")).toEqual([
    "Shop.Owners -reads-> dbo.tbl_owner (inferred)",
    "Shop.Pets -reads-> dbo.Pets (inferred)",
  ]);
});

test("a repository whose builder hides the statement reaches the table that its entity is registered with", async () => {
  const graph = await graphOf(
    app(`class Pet {} class Owner {} class Visit {}
    class Mapper {
      public void Entity<T>(string tableName) {}
      void All() { Entity<Pet>("Animals"); Entity<Owner>("People"); }
    }
    class Repository<T>(IDbConnection connection) {
      public object All() => connection.Query<T>(Builder.For(typeof(T)).Sql);
      public void Clear() => connection.Execute(Builder.For(typeof(T)).Sql);
    }
    class Shop(Repository<Pet> pets, Repository<Owner> owners, Repository<Visit> visits) {
      object Pets() => pets.All();
      void Forget() => owners.Clear();
      object Unmapped() => visits.All();
    }`),
  );
  expect(edgesOf(graph, "reads", "writes")).toEqual([
    "Shop.Forget -writes-> People (inferred)",
    "Shop.Pets -reads-> Animals (inferred)",
  ]);
  expect(gapsOf(graph)).toEqual(["Shop.Unmapped: {}: name_not_fixed"]);
});

test("Dapper.Contrib and LINQ to DB name a table after the class", async () => {
  const graph = await graphOf(
    app(`using Dapper.Contrib.Extensions; using LinqToDB;
    class Pet {} [Table("people")] class Owner {} class Visit {}
    class Shop(IDbConnection connection, DataConnection data, IMemoryCache cache) {
      object Find() => connection.Get<Pet>(1);
      void Add(Owner owner) { connection.Insert(owner); cache.Get<Pet>("a"); }
      object All<T>() => data.GetTable<T>();
      object Visits() => All<Visit>();
    }`),
  );
  expect(edgesOf(graph, "reads", "writes")).toEqual([
    "Shop.Add -writes-> people (inferred)",
    "Shop.Find -reads-> Pets (inferred)",
    "Shop.Visits -reads-> Visit (inferred)",
  ]);
});

test("with the same procedure in two databases, a caller reaches its own, else both as possible", async () => {
  const caller = (repo) => ({
    [`${repo}/App/App.csproj`]: WEB_PROJECT,
    [`${repo}/App/Users.cs`]: `class ${repo}(IDbConnection db) { void Read() => db.Query("dbo.User_Read"); }`,
  });
  const database = (repo) => ({
    [`${repo}/Db/${repo}.sqlproj`]: "<Project />",
    [`${repo}/Db/all.sql`]: `CREATE TABLE dbo.${repo}User (Id int)\nGO\nCREATE PROCEDURE dbo.User_Read AS SELECT * FROM dbo.${repo}User`,
  });
  const graph = await graphOf({ ...database("Crm"), ...database("Shop"), ...caller("Shop"), ...caller("Tool") });
  expect(reachedFrom(graph, "Shop.Read", ["table"])).toEqual(["dbo.ShopUser"]);
  expect(reachedFrom(graph, "Tool.Read", ["table"])).toEqual(["dbo.CrmUser", "dbo.ShopUser"]);
  expect(edgesOf(graph, "executes")).toEqual([
    "Shop.Read -executes-> dbo.User_Read",
    "Tool.Read -executes-> dbo.User_Read (possible)",
  ]);
});

test("bracketed names join from a route to a table", async () => {
  const graph = await graphOf({
    "db/all.sql": `CREATE TABLE [dbo].[Owner] ([Id] int)\nGO
      CREATE TABLE [dbo].[Pet] ([OwnerId] int, FOREIGN KEY ([OwnerId]) REFERENCES [dbo].[Owner] ([Id]))\nGO
      CREATE OR ALTER PROC [dbo].[Pet Read] AS SELECT * FROM [dbo].[Pet]`,
    ...app(`public class PetsController(SqlConnection db) : ControllerBase {
      [HttpGet("pets")] public object Get() => new SqlCommand("[dbo].[Pet Read]", db).ExecuteReader(); }`),
  });
  expect(reachedFrom(graph, "GET /pets")).toEqual(["dbo.Pet", "dbo.Pet Read"]);
  expect(edgesOf(graph, "foreign_key")).toEqual(["dbo.Pet -foreign_key-> dbo.Owner"]);
});
