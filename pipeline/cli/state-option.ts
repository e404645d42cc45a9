import { Option } from "commander";

export function stateOption(): Option {
  return new Option(
    "--state <dir>",
    "the folder for what outlives snapshots (default: the last build's, else state under --out)",
  );
}
