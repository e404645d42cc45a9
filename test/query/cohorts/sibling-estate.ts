import { join } from "node:path";
import { openHost } from "../../../pipeline/host/open-host.ts";
import { locateRepos } from "../../../pipeline/sources/locate-repos.ts";
import type { Config } from "../../../schemas/config.ts";
import type { Files } from "../../support/estate.ts";
import { folderOf } from "../../support/folders.ts";
import { run } from "../../support/run-build.ts";

export const ENTITIES =
  "Order Customer Invoice Product Supplier Warehouse Shipment Coupon Review Basket PriceListEntry Tax".split(" ");

export const table = (entity: string) => `CREATE TABLE dbo.${entity} (Id int, Name nvarchar(50), ${entity}Code int)`;

export const procedure = (entity: string) => `CREATE PROCEDURE dbo.${entity}_Update @Id int, @Name nvarchar(50) AS
BEGIN
  SET NOCOUNT ON
  BEGIN TRY
    UPDATE dbo.${entity} SET Name = @Name WHERE Id = @Id
  END TRY
  BEGIN CATCH
    THROW
  END CATCH
END`;

export const repository = (entity: string) => `public class ${entity}Repository {
  private readonly SqlConnection db;
  public async Task<${entity}> GetById(int id) {
    return await db.QueryFirstAsync<${entity}>("SELECT Id, Name FROM dbo.${entity} WHERE Id = @id", new { id }).ConfigureAwait(false);
  }
  public async Task Save(${entity} ${entity.toLowerCase()}) {
    await db.ExecuteAsync("UPDATE dbo.${entity} SET Name = @Name", ${entity.toLowerCase()}).ConfigureAwait(false);
  }
}`;

/** One file for each entity. */
export function siblings(
  entities: readonly string[],
  path: (entity: string) => string,
  text: (entity: string) => string,
) {
  return Object.fromEntries(entities.map((entity) => [path(entity), text(entity)]));
}

export async function buildEstate(files: Files, config: Config = {}, graphOnly = false) {
  const root = folderOf(files);
  const names = [...new Set(Object.keys(files).map((path) => path.split("/")[0]))];
  const outFolder = join(root, "output");
  const repos = locateRepos(names, root);
  await run(
    { repos, outFolder, cacheFolder: join(outFolder, "cache"), graphOnly, workers: 1, config },
    { started() {}, advanced() {}, finished() {} },
  );
  return { out: outFolder, host: await openHost(outFolder) };
}
