/** A screen that reaches one table through a route and a procedure, beside a chain that nothing requests. */
export const SMALL_STACK = {
  "web/package.json": `{ "name": "web", "dependencies": { "react": "*", "react-router-dom": "*" } }`,
  "web/src/app.tsx": `import { Route } from "react-router-dom";
import { OrderPage } from "./order-page";
export const App = () => <Route path="/order" element={<OrderPage />} />;`,
  "web/src/order-page.tsx": `import { saveOrder } from "./api";
export function OrderPage() {
  return <button onClick={() => saveOrder()} />;
}`,
  "web/src/api.ts": `function post(path: string) {
  return fetch(path, { method: "POST" });
}
export function saveOrder() {
  return post("/orders");
}`,
  "web/src/api.test.ts": `export function probe() {
  return fetch("/users");
}`,
  "api/Api.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web">
  <ItemGroup><PackageReference Include="Dapper" /></ItemGroup>
</Project>`,
  "api/Shop.cs": `using System.Data;
using Dapper;
using Microsoft.AspNetCore.Mvc;
public class ShopController : ControllerBase {
  private Store store;
  [HttpPost("orders")]
  public void Save() { store.SaveOrder(); }
  [HttpGet("users")]
  public void Users() { store.ReadUsers(); }
}
public class Store {
  private IDbConnection db;
  public void SaveOrder() { db.Execute("dbo.Order_Save", commandType: CommandType.StoredProcedure); }
  public void ReadUsers() {
    db.Query("dbo.User_Read", commandType: CommandType.StoredProcedure);
    db.Query("dbo.Missing_Read", commandType: CommandType.StoredProcedure);
  }
  private void Forgotten() { }
}`,
  "db/schema.sql": `CREATE TABLE dbo.[Order] (Id int)
GO
CREATE TABLE dbo.[User] (Id int)
GO
CREATE PROCEDURE dbo.Order_Save AS INSERT INTO dbo.[Order] VALUES (1)
GO
CREATE PROCEDURE dbo.User_Read AS SELECT * FROM dbo.[User]`,
};
