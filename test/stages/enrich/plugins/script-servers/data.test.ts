import { expect, test } from "vitest";
import { estateOf, graphOf } from "../../../../support/estate.ts";
import { edgesOf, gapsOf, namesOf, reachedFrom } from "../../../../support/graph-text.ts";
import { databaseWith } from "../../../../support/servers.ts";

const SCHEMA = `datasource db {
  provider = "postgresql"
  url = "postgresql://app:made-up@db/shop"
  // url = "file:made-up.db"
}
model Owner {
  id   Int   @id
  pets Pet[]
}
// model Gone {
model Pet {
  id      Int   @id
  ownerId Int   @map("owner_id")
  owner   Owner @relation(fields: [ownerId], references: [id])
  @@map("pets")
  @@schema("shop")
}
`;

test("a Prisma schema gives tables, columns and foreign keys, and keeps no connection string", async () => {
  const files = { "api/prisma/schema.prisma": SCHEMA };
  const graph = await graphOf(files);
  expect(namesOf(graph, "table", "column")).toEqual([
    "Owner",
    "Owner.id",
    "shop.pets",
    "shop.pets.id",
    "shop.pets.owner_id",
  ]);
  expect(graph.symbols.find(({ name }) => name === "shop.pets")?.line).toBe(11);
  expect(edgesOf(graph, "foreign_key")).toEqual(["shop.pets -foreign_key-> Owner"]);
  expect(JSON.stringify(estateOf(files))).not.toContain("made-up");
});

test("a model joins the table that T-SQL declares, and each service keeps its own schema", async () => {
  const use = (name: string) =>
    `import { PrismaClient } from "@prisma/client"; export function ${name}() { new PrismaClient().owner.count(); }`;
  const graph = await graphOf({
    "api/schema.prisma": SCHEMA,
    "api/tables.sql": "CREATE TABLE [dbo].[Owner] (id INT)\nGO",
    "api/a.ts": use("first"),
    "other/schema.prisma": SCHEMA,
    "other/b.ts": use("second"),
  });
  expect(namesOf(graph, "table")).toEqual(["Owner", "dbo.Owner", "shop.pets", "shop.pets"]);
  expect(edgesOf(graph, "reads")).toEqual(["first -reads-> dbo.Owner", "second -reads-> Owner"]);
});

test("Prisma: reads and writes, relations, transactions, raw SQL and wrappers", async () => {
  const graph = await graphOf({
    "api/schema.prisma": SCHEMA,
    "api/pets.ts": `import { PrismaClient } from "@prisma/client"; import express from "express";
      const db = new PrismaClient(); class Service extends PrismaClient {}
      function list() { db.pet.findMany({ include: { owner: true } }); }
      function bare() { db.pet.findMany({ select: { owner: false } }); }
      function adopt() { db.$transaction((tx) => tx.owner.update({ data: { pets: { connect: { id: 1 } } } })); }
      function add() { db.pet.create({ data: { owner: { connect: { id: 1 } } } }); }
      function raw(id) { db.$executeRaw\`DELETE FROM shop.pets WHERE id = \${id}\`; }
      function all(model) { model.findMany(); } function owners() { all(db.owner); }
      class Pets { constructor(private db: Service) {} drop() { this.db.pet.delete({}); } }
      function missing() { db.vet.findMany(); }
      function decoy(shop) { shop.pet.delete(1); }
      express().get("/pets", list);`,
    "web/page.ts": `export function show() { fetch("/pets"); }`,
  });
  expect(edgesOf(graph, "reads", "writes")).toEqual([
    "Pets.drop -writes-> shop.pets",
    "add -reads-> Owner (inferred)",
    "add -writes-> shop.pets",
    "adopt -writes-> Owner",
    "adopt -writes-> shop.pets (inferred)",
    "bare -reads-> shop.pets",
    "list -reads-> Owner (inferred)",
    "list -reads-> shop.pets",
    "owners -reads-> Owner",
    "raw -writes-> shop.pets",
  ]);
  expect(gapsOf(graph)).toEqual(["missing: vet.findMany: model_not_found"]);
  expect(reachedFrom(graph, "show")).toEqual(["GET /pets", "Owner", "shop.pets"]);
});

test("TypeORM: repositories, managers, builders, active records and generic bases", async () => {
  const graph = await graphOf({
    "api/pets.ts": `import { BaseEntity, DataSource, Entity, EntityManager, ManyToOne, Repository } from "typeorm";
      import { CrudService } from "crud"; import express from "express";
      @Entity() class PetOwner extends BaseEntity {}
      @Entity("pets") class Pet { @ManyToOne(() => PetOwner) owner: PetOwner }
      const source = new DataSource({});
      abstract class Base<T> { constructor(protected rows: Repository<T>) {} drop() { this.rows.delete(1); } }
      class Pets extends Base<Pet> {} class Owners extends Base<PetOwner> {}
      class Custom extends Repository<Pet> { named() { this.findOneBy({}); } }
      class Packaged extends CrudService<Pet> { all() { this.getMany(); this.findAll(); } }
      function generic(pets: Pets) { pets.drop(); }
      function list() { source.getRepository(Pet).find({ relations: ["owner"] }); }
      function joined(rows: Repository<Pet>) { const query = rows.createQueryBuilder("p"); query.leftJoin("p.owner", "o"); query.getMany(); }
      function purge() { source.createQueryBuilder().delete().from(Pet).execute(); }
      function managed() { source.transaction((manager) => manager.save(new Pet())); }
      function active() { PetOwner.find(); new PetOwner().save(); }
      function raw(manager: EntityManager) { manager.query("UPDATE pets SET a = 1"); }
      function decoy(pets: Pet[], set: Set<Pet>) { pets.find(Boolean); set.delete(pets[0]); }
      express().get("/pets", list);`,
    "web/page.ts": `export function show() { fetch("/pets"); }`,
  });
  expect(edgesOf(graph, "reads", "writes")).toEqual([
    "Custom.named -reads-> pets",
    "Packaged.all -reads-> pets (inferred)",
    "Pets.drop -writes-> pets",
    "active -reads-> pet_owner",
    "active -writes-> pet_owner",
    "joined -reads-> pet_owner (inferred)",
    "joined -reads-> pets",
    "list -reads-> pet_owner (inferred)",
    "list -reads-> pets",
    "managed -writes-> pets",
    "purge -writes-> pets",
    "raw -writes-> pets",
  ]);
  expect(reachedFrom(graph, "generic")).toEqual(["pets"]);
  expect(reachedFrom(graph, "show")).toEqual(["GET /pets", "pet_owner", "pets"]);
  expect(gapsOf(graph)).toEqual([]);
});

test("pg: statements through a wrapper and on a pooled client", async () => {
  const graph = await graphOf({
    "api/package.json": `{ "dependencies": { "pg": "8" } }`,
    "api/db.js": `const { Pool } = require("pg"); const pool = new Pool(); const search = require("search");
      const query = (text, values) => pool.query(text, values);
      function list() { query("SELECT extract(year FROM born) FROM pets WHERE id = $1::int FOR UPDATE"); }
      async function add() { const client = await pool.connect(); client.query("BEGIN");
        client.query('INSERT INTO "owners" (id) VALUES ($1) ON CONFLICT (id) DO UPDATE SET id = 2 RETURNING *'); }
      function late() { pool.connect((error, client) => client.query("DELETE FROM tags")); }
      function decoy() { search.query("SELECT * FROM decoy"); }`,
  });
  expect(edgesOf(graph, "reads", "writes")).toEqual([
    "add -writes-> owners",
    "late -writes-> tags",
    "list -reads-> pets",
  ]);
  expect(gapsOf(graph)).toEqual([]);
});

test("mssql: procedures, statements and tagged templates", async () => {
  const graph = await graphOf({
    ...databaseWith("Pet_Read", "Pet_Save", "Pet_Drop", "Decoy"),
    "api/package.json": `{ "dependencies": { "mssql": "11", "express": "5" } }`,
    "api/db.js": `const sql = require("mssql"); const app = require("express")();
      async function run(name) { const pool = await sql.connect({}); return pool.request().input("id", 1).execute(name); }
      function read() { run("Pet_Read"); }
      function save() { sql.connect({}).then((pool) => pool.request().execute("dbo.Pet_Save")); }
      function drop(id) { sql.query\`EXEC Pet_Drop \${id}\`; new sql.Request().query("COMMIT"); }
      function decoy(job) { job.execute("Decoy"); }
      app.get("/pets", read);`,
    "web/page.ts": `export function show() { fetch("/pets"); }`,
  });
  expect(edgesOf(graph, "executes")).toEqual([
    "drop -executes-> dbo.Pet_Drop",
    "read -executes-> dbo.Pet_Read",
    "save -executes-> dbo.Pet_Save",
  ]);
  expect(reachedFrom(graph, "show")).toEqual(["GET /pets", "dbo.Pet_Read"]);
  expect(gapsOf(graph)).toEqual([]);
});
