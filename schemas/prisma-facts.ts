// What one Prisma schema file says. Its connection string is not among that.
import type { FileKey } from "./estate.ts";
import type { Position } from "./expression.ts";
import type { SqlName } from "./sql-facts.ts";

export interface PrismaField extends Position {
  readonly name: string;
  readonly columnName: string;
  /** A scalar, an enum or a model, without `[]` or `?`. */
  readonly type: string;
  readonly typeColumn: number;
  /** The name in `@relation`, which pairs it with the field on the other side. */
  readonly relation?: string;
  readonly isForeignKey: boolean;
  /** Without comments or layout. */
  readonly tokens: string;
}

export interface PrismaModel extends Position {
  readonly kind: "table" | "view";
  readonly name: string;
  readonly table: SqlName;
  readonly endLine: number;
  readonly fields: readonly PrismaField[];
  /** Of its `@@` attributes. */
  readonly tokens: string;
}

export interface PrismaFile {
  /** Set where the file has the `datasource` block. */
  readonly provider?: string;
  readonly models: readonly PrismaModel[];
  readonly lines: number;
}

export type PrismaFacts = readonly { readonly file: FileKey; readonly schema: PrismaFile }[];
