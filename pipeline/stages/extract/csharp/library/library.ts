// An outline of the library types through which the estate's own types travel, as C# for the same extractor.
// Types are found by simple name. A member that is not listed is still a library's; only its type is unknown.
// `...` stands for any further arguments, in place of overloads that differ in nothing that matters here.
import { COLLECTIONS } from "./collections.ts";
import { DATA } from "./data.ts";
import { PACKAGES } from "./packages.ts";
import { SYSTEM } from "./system.ts";
import { WEB } from "./web.ts";

export const LIBRARY = [SYSTEM, COLLECTIONS, DATA, WEB, PACKAGES].join("\n").replaceAll("...", "params object[] more");
