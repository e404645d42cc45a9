import { argv } from "zx";
import { buildPackage } from "./build-package.ts";

await buildPackage({ force: argv["if-needed"] !== true });
