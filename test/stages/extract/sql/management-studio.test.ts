import { expect, test } from "vitest";
import { boundSql } from "../../merge/sql/bound-sql.ts";

const PLAIN = `
CREATE TYPE dbo.IdList AS TABLE (Id int)
GO
CREATE TABLE dbo.Owner (Id int PRIMARY KEY, Name nvarchar(50))
GO
CREATE FUNCTION dbo.Today() RETURNS date AS BEGIN RETURN GETDATE() END
GO
CREATE TABLE dbo.Pet (
  Id int PRIMARY KEY, OwnerId int REFERENCES dbo.Owner (Id), Price decimal(9,2), Born date DEFAULT dbo.Today())
GO
CREATE TABLE audit.Log (PetId int)
GO
CREATE VIEW dbo.Named AS SELECT p.Id, o.Name FROM dbo.Pet p JOIN dbo.Owner o ON o.Id = p.OwnerId WHERE o.Name <> 'it''s'
GO
CREATE FUNCTION dbo.PetsOf(@Id int) RETURNS TABLE AS RETURN (SELECT Id FROM dbo.Pet WHERE OwnerId = @Id)
GO
CREATE PROCEDURE dbo.Pet_Read @Ids dbo.IdList READONLY AS SELECT Name FROM dbo.Named; EXEC('DELETE audit.Log')
GO
CREATE PROCEDURE dbo.Pet_Drop @Id int AS BEGIN DELETE dbo.Pet WHERE Id IN (SELECT Id FROM dbo.PetsOf(@Id)) END
GO
CREATE TRIGGER dbo.Pet_Added ON dbo.Pet AFTER INSERT AS INSERT audit.Log (PetId) SELECT Id FROM inserted
GO
CREATE SYNONYM dbo.Animal FOR dbo.Pet
`;

const header = (
  kind: string,
  name: string,
) => `/****** Object:  ${kind} ${name}    Script Date: 1/2/2020 3:04:05 PM ******/
SET ANSI_NULLS ON
GO
SET QUOTED_IDENTIFIER ON
GO`;
const absent = (name: string) =>
  `IF NOT EXISTS (SELECT * FROM sys.objects WHERE object_id = OBJECT_ID(N'${name}') AND type in (N'U', N'P'))`;
const OPTIONS = "WITH (PAD_INDEX = OFF, IGNORE_DUP_KEY = OFF, ALLOW_ROW_LOCKS = ON) ON [PRIMARY]";

const SCRIPTED = `:setvar DatabaseName "Shop"
:setvar Audit audit -- the log's schema
:setvar DataPath "C:\\Data\\it's [here\\"
:on error exit
:r .\\Create Table Decoy.sql
!! echo CREATE TABLE dbo.Decoy (Id int
USE [master]
GO
CREATE DATABASE [$(DatabaseName)] CONTAINMENT = NONE
 ON  PRIMARY ( NAME = N'Shop', FILENAME = N'$(DataPath)Shop.mdf' , SIZE = 8192KB , MAXSIZE = UNLIMITED )
 WITH CATALOG_COLLATION = DATABASE_DEFAULT
GO
IF (1 = FULLTEXTSERVICEPROPERTY('IsFullTextInstalled'))
begin
EXEC [Shop].[dbo].[sp_fulltext_database] @action = 'enable'
end
GO
ALTER DATABASE [Shop] SET AUTO_CLOSE OFF
GO
EXEC sys.sp_db_vardecimal_storage_format N'Shop', N'ON'
GO
USE [$(DatabaseName)]
GO 1
IF EXISTS (SELECT * FROM dbo.sysobjects WHERE id = OBJECT_ID(N'[dbo].[FK_Pet_Owner]'))
ALTER TABLE [dbo].[Pet] DROP CONSTRAINT [FK_Pet_Owner]
GO
DROP TABLE IF EXISTS [dbo].[Pet]
go 2 -- twice
CREATE USER [app] FOR LOGIN [app] WITH DEFAULT_SCHEMA=[dbo]
GO
ALTER ROLE [db_datareader] ADD MEMBER [app]
GO
IF NOT EXISTS (SELECT * FROM sys.schemas WHERE name = N'audit')
EXEC sys.sp_executesql N'CREATE SCHEMA [audit]'
GO
IF NOT EXISTS (SELECT * FROM sys.types st JOIN sys.schemas ss ON st.schema_id = ss.schema_id WHERE st.name = N'IdList')
CREATE TYPE [dbo].[IdList] AS TABLE(
	[Id] [int] NULL
)
GO
${header("UserDefinedFunction", "[dbo].[Today]")}
${absent("[dbo].[Today]")}
BEGIN
execute dbo.sp_executesql @statement = N'-- =============================================
-- Description: it''s not CREATE TABLE dbo.Decoy (Id int)
-- =============================================
CREATE FUNCTION [dbo].[Today]() RETURNS date AS BEGIN RETURN GETDATE() END
'
END
GO
${header("Table", "[dbo].[Owner]")}
SET ANSI_PADDING ON
GO
${absent("[dbo].[Owner]")}
BEGIN
CREATE TABLE [dbo].[Owner](
	[Id] [int] IDENTITY(1,1) NOT FOR REPLICATION NOT NULL,
	[Name] [nvarchar](50) COLLATE Latin1_General_CI_AS NULL,
PRIMARY KEY CLUSTERED
(
	[Id] ASC
)${OPTIONS}
) ON [PRIMARY] TEXTIMAGE_ON [PRIMARY]
END
GO
${header("Table", "[dbo].[Pet]")}
CREATE TABLE [dbo].[Pet](
	[Id] [int] NOT NULL,
	[OwnerId] [int] NULL,
	[Price] [decimal](9, 2) NULL,
	[Born] [date] NULL,
 CONSTRAINT [PK_Pet] PRIMARY KEY CLUSTERED ([Id] ASC)${OPTIONS}
) ON [PRIMARY]
GO
CREATE TABLE [$(Audit)].[Log]([PetId] [int] NULL) ON [PRIMARY]
GO
${header("View", "[dbo].[Named]")}
${absent("[dbo].[Named]")}
EXEC dbo.sp_executesql @statement = N'CREATE VIEW [dbo].[Named]
AS
SELECT p.Id, o.Name FROM dbo.Pet p JOIN dbo.Owner o ON o.Id = p.OwnerId WHERE o.Name <> ''it''''s''
'
GO
CREATE FUNCTION [dbo].[PetsOf](@Id int) RETURNS TABLE AS RETURN (SELECT Id FROM dbo.Pet WHERE OwnerId = @Id)
GO
CREATE SYNONYM [dbo].[Animal] FOR [Shop].[dbo].[Pet]
GO
CREATE NONCLUSTERED INDEX [IX_Pet] ON [dbo].[Pet] ([OwnerId] ASC) INCLUDE([Price]) ${OPTIONS}
GO
ALTER TABLE [dbo].[Pet] ADD  CONSTRAINT [DF_Born]  DEFAULT ([dbo].[Today]()) FOR [Born]
GO
ALTER TABLE [dbo].[Pet] ADD  DEFAULT ((0)) FOR [Price]
GO
IF NOT EXISTS (SELECT * FROM sys.foreign_keys WHERE object_id = OBJECT_ID(N'[dbo].[FK_Pet_Owner]'))
ALTER TABLE [dbo].[Pet]  WITH CHECK ADD  CONSTRAINT [FK_Pet_Owner] FOREIGN KEY([OwnerId])
REFERENCES [dbo].[Owner] ([Id])
ON UPDATE CASCADE
ON DELETE SET NULL
GO
ALTER TABLE [dbo].[Pet] CHECK CONSTRAINT [FK_Pet_Owner]
GO
ALTER TABLE [dbo].[Pet]  WITH NOCHECK ADD  CONSTRAINT [CK_Price] CHECK NOT FOR REPLICATION (([Price]>=(0)))
GO
${header("StoredProcedure", "[dbo].[Pet_Read]")}
${absent("[dbo].[Pet_Read]")}
BEGIN
EXEC dbo.sp_executesql @statement = N'CREATE PROCEDURE [dbo].[Pet_Read] @Ids dbo.IdList READONLY AS
SELECT Name FROM dbo.Named; EXEC(''DELETE audit.Log'')'
END
GO
${absent("[dbo].[Pet_Drop]")}
BEGIN
EXEC dbo.sp_executesql @statement = N'CREATE PROCEDURE [dbo].[Pet_Drop] AS'
END
GO
ALTER PROCEDURE [dbo].[Pet_Drop] @Id int AS BEGIN DELETE dbo.Pet WHERE Id IN (SELECT Id FROM dbo.PetsOf(@Id)) END
GO
GRANT EXECUTE ON [dbo].[Pet_Drop] TO [app] AS [dbo]
GO
ALTER AUTHORIZATION ON [dbo].[Pet_Drop] TO  SCHEMA OWNER
GO
${header("Trigger", "[dbo].[Pet_Added]")}
IF NOT EXISTS (SELECT * FROM sys.triggers WHERE object_id = OBJECT_ID(N'[dbo].[Pet_Added]'))
EXEC dbo.sp_executesql @statement = N'CREATE TRIGGER [dbo].[Pet_Added] ON [dbo].[Pet] AFTER INSERT AS
INSERT audit.Log (PetId) SELECT Id FROM inserted'
GO
ALTER TABLE [dbo].[Pet] ENABLE TRIGGER [Pet_Added]
GO
IF NOT EXISTS (SELECT * FROM ::fn_listextendedproperty(N'MS_Description' , N'SCHEMA',N'dbo', N'TABLE',N'Pet', NULL,NULL))
EXEC sys.sp_addextendedproperty @name=N'MS_DiagramPane1', @value=N'[0E232FF0]
Begin DesignProperties =
GO
:setvar Audit other
End' , @level0type=N'SCHEMA',@level0name=N'dbo', @level1type=N'VIEW',@level1name=N'Named'
GO
EXEC dbo.sp_addextendedproperty @name=N'MS_Description', @value=N'DELETE dbo.Owner'
GO
USE [master]
GO
ALTER DATABASE [Shop] SET  READ_WRITE
GO
`;

/** All but positions and hashes. */
async function graphOf(text: string) {
  const { declared, uses, unresolved, diagnostics } = await boundSql({ "shop/schema.sql": text });
  const placeless = new Set(["line", "column", "startLine", "endLine", "hash"]);
  const symbols = declared.map((it) => JSON.stringify(it, (key, value) => (placeless.has(key) ? undefined : value)));
  return { symbols: symbols.toSorted(), uses, unresolved, diagnostics };
}

test("a database as Management Studio scripts it gives the graph of its plain form", async () => {
  const plain = await graphOf(PLAIN);
  expect(plain.uses).toMatchInlineSnapshot(`
    [
      "shop dbo/Animal# references shop dbo/Pet#",
      "shop dbo/Named# reads shop dbo/Owner#",
      "shop dbo/Named# reads shop dbo/Pet#",
      "shop dbo/Pet# executes shop dbo/Today().",
      "shop dbo/Pet# foreign_key shop dbo/Owner#",
      "shop dbo/Pet# triggers shop dbo/Pet_Added().",
      "shop dbo/Pet_Added(). writes shop audit/Log#",
      "shop dbo/Pet_Drop(). executes shop dbo/PetsOf().",
      "shop dbo/Pet_Drop(). writes shop dbo/Pet#",
      "shop dbo/Pet_Read(). reads shop dbo/Named#",
      "shop dbo/Pet_Read(). references shop dbo/IdList:",
      "shop dbo/Pet_Read(). writes shop audit/Log# inferred",
      "shop dbo/PetsOf(). reads shop dbo/Pet#",
    ]
  `);
  expect(await graphOf(SCRIPTED)).toEqual(plain);
});
