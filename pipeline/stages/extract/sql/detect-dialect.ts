import type { SqlDialect } from "../../../../schemas/sql-facts.ts";
import type { Token } from "../../../text/sql/tokenize.ts";

/** The first that matches decides. They match the script's keywords and symbols, with `x` for any other token. */
const MARKS: readonly (readonly [SqlDialect, RegExp])[] = [
  ["T-SQL", / SET (NOCOUNT|ANSI_NULLS|IDENTITY_INSERT) | UNIQUEIDENTIFIER | DATETIME2 | CREATE OR ALTER /],
  ["MySQL", / ` | AUTO_INCREMENT | ENGINE = (INNODB|MYISAM) | DELIMITER [$/;] | ON DUPLICATE KEY /],
  ["SQLite", / AUTOINCREMENT |(^|;) PRAGMA \w+ [=(;]| WITHOUT ROWID | INSERT OR (REPLACE|IGNORE) /],
  ["PL/SQL", / VARCHAR2 | PRAGMA | NOCYCLE /],
  [
    "PostgreSQL",
    / (BIG)?SERIAL (NOT|PRIMARY) | PLPGSQL | (JSONB|TIMESTAMPTZ|BYTEA) (NOT|NULL|DEFAULT|,|\))| (WITH|WITHOUT) TIME ZONE | CREATE EXTENSION | \$ \$ | ON CONFLICT | ALTER TABLE ONLY | OWNER TO | TIMESTAMP \( x \) /,
  ],
  [
    "another dialect",
    / CREATE OR REPLACE | CREATE (TABLE|(UNIQUE )?INDEX) IF NOT EXISTS | CREATE TEMP(ORARY)? TABLE | ADD COLUMN | RENAME (TO|COLUMN) | START TRANSACTION | FOR EACH ROW | AS IDENTITY [(,)]| (BOOLEAN|UUID) (NOT NULL|DEFAULT|PRIMARY KEY) /,
  ],
  ["T-SQL", / dbo \. | CREATE PROC(EDURE)? | IDENTITY \( | DECLARE @ | NVARCHAR \( MAX | (NON)?CLUSTERED | EXEC /],
];

const MAX_TOKENS = 200_000;

export function detectDialect(tokens: readonly Token[]): SqlDialect | undefined {
  // Most scripts are known by this, without the cost of an outline.
  if (tokens.some(({ key }) => key === "GO")) return "T-SQL";
  const outline = ` ${tokens.slice(0, MAX_TOKENS).map(outlineOf).join(" ")} `;
  return MARKS.find(([, mark]) => mark.test(outline))?.[0];
}

function outlineOf({ kind, key, text }: Token): string {
  if (kind === "variable") return "@";
  return kind !== "string" && text.length === 3 && text.toLowerCase() === "dbo" ? "dbo" : key || "x";
}
