import type { SqlName } from "../../../schemas/sql-facts.ts";
import { words } from "./read-tokens.ts";

const SYSTEM_SCHEMAS = words("SYS INFORMATION_SCHEMA PG_CATALOG PERFORMANCE_SCHEMA MYSQL");
const SYSTEM_DATABASES = words("MASTER MSDB TEMPDB");
const SYSTEM_OBJECTS = words(`
  DUAL SP_EXECUTESQL SQLITE_MASTER SQLITE_SCHEMA SQLITE_SEQUENCE SYSOBJECTS SYSCOLUMNS SYSINDEXES SYSCOMMENTS SYSTYPES
  SYSUSERS SYSDATABASES SYSCONSTRAINTS SYSFOREIGNKEYS SYSPROCESSES SYSREFERENCES
  SP_FULLTEXT_DATABASE SP_ADDEXTENDEDPROPERTY SP_UPDATEEXTENDEDPROPERTY SP_DROPEXTENDEDPROPERTY SP_BINDEFAULT SP_BINDRULE
  SP_SETTRIGGERORDER SP_ADDROLEMEMBER SP_DBCMPTLEVEL`);

/** Those that stand as a table, or alone after SELECT; anywhere else an unqualified call is taken for a built-in. */
const FUNCTIONS = words(`
  OPENJSON OPENXML OPENROWSET OPENQUERY OPENDATASOURCE STRING_SPLIT CONTAINSTABLE FREETEXTTABLE CHANGETABLE
  GENERATE_SERIES UNNEST TABLE CAST CONVERT COALESCE ISNULL IFNULL NULLIF IIF COUNT SUM MIN MAX AVG CONCAT LOWER UPPER
  SCOPE_IDENTITY IDENT_CURRENT NEWID GETDATE GETUTCDATE SYSDATETIME SYSUTCDATETIME SYSDATETIMEOFFSET DATEADD DATEDIFF
  OBJECT_ID DB_ID DB_NAME SERVERPROPERTY NOW VERSION DATABASE DATE DATETIME UUID GEN_RANDOM_UUID NEXTVAL CURRVAL SETVAL
  LASTVAL LAST_INSERT_ID LAST_INSERT_ROWID CHANGES ROW_COUNT FOUND_ROWS SET_CONFIG CURRENT_SETTING CURRENT_DATABASE
  TO_REGCLASS GET_LOCK RELEASE_LOCK SLEEP`);

/** Methods of the xml, hierarchyid and spatial types, which read like `schema.function(`. */
const METHODS =
  /^(value|nodes|query|exist|modify|write|WRITE|ToString|GetAncestor|GetDescendant|GetLevel|GetReparentedValue|IsDescendantOf|ST[A-Z][a-z]\w*)$/;

/** The server's own catalogue, which no estate declares. */
export function isSystemName({ database, schema, name }: SqlName): boolean {
  return (
    SYSTEM_DATABASES.has(database?.toUpperCase() ?? "") ||
    SYSTEM_SCHEMAS.has(schema?.toUpperCase() ?? "") ||
    SYSTEM_OBJECTS.has(name.toUpperCase()) ||
    (schema === undefined && /^pg_/i.test(name))
  );
}

export function isBuiltInFunction({ schema, name }: SqlName): boolean {
  if (schema !== undefined) return METHODS.test(name);
  return FUNCTIONS.has(name.toUpperCase()) || /^(jsonb?|regexp|pragma)_/i.test(name);
}
