import { type Area, type Entity, lines, type Sources } from "./design.ts";

export function databaseSources(areas: readonly Area[]): Sources {
  return Object.assign(
    {
      "database/Estate.sqlproj": '<Project>\n  <Sdk Name="Microsoft.Build.Sql" />\n</Project>\n',
      "database/Shared/AuditEntry.sql": "CREATE TABLE [dbo].[AuditEntry] ([Subject] INT, [Action] NVARCHAR(100));\n",
      "database/Shared/AuditEntry_Add.sql": `CREATE PROCEDURE [dbo].[AuditEntry_Add] @Subject INT, @Action NVARCHAR(100)
AS
    INSERT INTO [dbo].[AuditEntry] ([Subject], [Action]) VALUES (@Subject, @Action);
`,
    },
    ...areas.flatMap(({ entities }) => entities.map(objectsOf)),
  );
}

function objectsOf({ name, area, fields, actions, uses }: Entity): Sources {
  const table = `[dbo].[${name}]`;
  const values = fields.map((field) => `@${field}`);
  const parameters = ["@Id INT", ...values.map((value) => `${value} NVARCHAR(200)`)].join(",\n    ");
  const procedure = (verb: string, takes: string, body: string): [string, string] => [
    `${name}_${verb}`,
    `CREATE PROCEDURE [dbo].[${name}_${verb}]\n    ${takes}\nAS\nBEGIN\n    SET NOCOUNT ON;\n    ${body};\nEND\n`,
  ];
  const objects: [string, string][] = [
    [
      name,
      `CREATE TABLE ${table} (
${lines(fields, (field) => `    [${field}] NVARCHAR(200) NULL,`)}
${lines(uses, (used) => `    [${used.name}Key] INT NULL REFERENCES [dbo].[${used.name}] ([Id]),`)}
    [Revision] INT NOT NULL DEFAULT 0,
    [Id] INT NOT NULL PRIMARY KEY
);
`,
    ],
    procedure(
      "Read",
      "@Id INT",
      `SELECT T.* FROM ${table} T
${lines(uses, (used) => `    LEFT JOIN [dbo].[${used.name}] ON [${used.name}].[Id] = T.[${used.name}Key]`)}
    WHERE T.[Id] = @Id`,
    ),
    procedure("Search", "@Text NVARCHAR(200)", `SELECT * FROM ${table} WHERE [${fields[0]}] LIKE @Text`),
    procedure(
      "Save",
      parameters,
      `INSERT INTO ${table} ([Id], ${fields.map((field) => `[${field}]`).join(", ")}) VALUES (@Id, ${values.join(", ")})`,
    ),
    procedure("Delete", "@Id INT", `DELETE FROM ${table} WHERE [Id] = @Id`),
    ...actions.map((action) =>
      procedure(
        action,
        "@Id INT",
        `UPDATE ${table} SET [Revision] = [Revision] + 1 WHERE [Id] = @Id;
    EXEC [dbo].[AuditEntry_Add] @Id, N'${action}'`,
      ),
    ),
  ];
  return Object.fromEntries(objects.map(([object, text]) => [`database/${area}/${object}.sql`, text]));
}
