import { readFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { dirname, join } from "node:path";
import { compileFunction } from "node:vm";
import type * as Common from "@ts-morph/common";
import { adaptChecker } from "./adapt-checker.ts";

/** How often a checker of this thread has given up on a type, in a cycle or at a limit. */
export const tally = { guesses: 0 };

const require = createRequire(import.meta.url);
const path = join(dirname(require.resolve("@ts-morph/common")), "typescript.js");
const compiler = new Module(path);
const parameters = ["module", "require", "__filename", "__dirname", "tally"];
const evaluate = compileFunction(adaptChecker(readFileSync(path, "utf8")), parameters, { filename: path });
evaluate(compiler, createRequire(path), path, dirname(path), tally);
compiler.loaded = true;
// The package, which has the standard declarations, would otherwise load a second compiler.
require.cache[path] = compiler;
const common: typeof Common = require("@ts-morph/common");

/**
 * A copy, because each export is a getter, and binding reads them millions of times.
 * @public Through compiler.js, which its declarations hide from knip.
 */
export const ts: typeof Common.ts = { ...compiler.exports };
export const { getLibFiles } = common;
