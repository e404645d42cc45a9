import { type Command, Option } from "commander";
import { UserError } from "../../../schemas/user-error.ts";
import { readEndpoint } from "../../providers/endpoint.ts";
import { connectQdrant, QDRANT } from "../../providers/qdrant-connection.ts";
import { exportToQdrant } from "../../providers/qdrant-export.ts";
import { listPoints } from "../../query/cohorts/list-points.ts";
import { counted } from "../../report/phrases.ts";
import { printable } from "../../report/printable.ts";
import { compareText } from "../../text/compare-text.ts";
import { print } from "../print.ts";
import { openWithCautions } from "./open-with-cautions.ts";

interface QdrantOptions {
  readonly out: string;
  readonly url: string;
  readonly collection: string;
  readonly estate?: string;
  readonly of?: "file" | "symbol";
}

export function addQdrantCommand(group: Command): void {
  group
    .command("qdrant")
    .description("Store the design and code vectors in a Qdrant collection, and remove this estate's stale points.")
    .requiredOption("--url <url>", "the server's address, with its port; a key is read from THROUGHLINE_QDRANT_KEY")
    .requiredOption("--collection <name>", "the collection; it is created where there is none")
    .option("--estate <name>", "whose points these are (default: the names of the repositories)")
    .addOption(new Option("--of <of>", "only files, or only symbols").choices(["file", "symbol"]))
    .option("--out <dir>", "the folder that the build wrote to", "output")
    .addHelpText("after", `\nExample:\n  throughline export qdrant --url ${QDRANT.example} --collection shop`)
    .action(exportQdrant);
}

async function exportQdrant({ out, url, collection, estate: named, of }: QdrantOptions): Promise<void> {
  const isAddress = /^https?:\/\/[^@?#]+$/i.test(url) && URL.canParse(url);
  const endpoint = isAddress && readEndpoint(QDRANT, { ...process.env, [`${QDRANT.prefix}_URL`]: url });
  if (!endpoint) {
    throw new UserError(
      "--url is not an http or https address without a user, password or query.",
      `Give one such as ${QDRANT.example}, and any key in ${QDRANT.prefix}_KEY.`,
    );
  }
  if (!/^\w[\w.-]{0,254}$/.test(collection)) {
    throw new UserError(
      `"${collection}" is no name for a collection.`,
      "Use letters, digits, dots, hyphens and underscores.",
    );
  }
  if (named?.trim() === "") throw new UserError("--estate is empty.", "Give a name, or leave the flag out.");
  const snapshot = await openWithCautions(out);
  const estate =
    named ??
    snapshot.manifest.repos
      .map(({ name }) => name)
      .toSorted(compareText)
      .join("+");
  const points = await listPoints(snapshot, of ? [of] : ["file", "symbol"]);
  const { upserted, removed, others } = await exportToQdrant(
    await connectQdrant(endpoint),
    { collection, estate },
    points,
  );
  const left = others > 0 ? ` Left ${counted(others, "point")} of other estates.` : "";
  const said = `Stored ${counted(upserted, "point")} of the estate "${estate}" in ${collection}, and removed ${removed} stale.${left}`;
  await print([`${printable(said)}\n`]);
}
