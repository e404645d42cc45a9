import type { McpConfig } from "../../schemas/config/mcp.ts";
import { journalHost } from "../state/journal-host.ts";
import { learningHost } from "../state/learning-host.ts";
import { docsOffers } from "./docs/docs-offers.ts";
import type { LibrarySetup } from "./docs/open-library.ts";
import { holdLatest, type LatestHolder } from "./hold-latest.ts";
import { offerTools } from "./offer-tools.ts";
import { openToolbox, type Toolbox } from "./open-toolbox.ts";
import { openRecords } from "./records/open-records.ts";
import { watchLatest } from "./watch-latest.ts";

export interface ServiceSetup extends LibrarySetup {
  readonly outFolder: string;
  /** Asked at each use, since a build's `--state` can move the folder under a running server. */
  readonly findState: () => Promise<string>;
  readonly settings: McpConfig;
}

/** All that a process's connections share. It holds no caller. */
export interface Service {
  readonly latest: LatestHolder;
  readonly toolbox: Toolbox;
  /** Starts to look out for publishes, and to decode each snapshot before it is asked for. */
  readonly watch: (onListChanged: () => void) => void;
  /** Lets the calls under way end and be recorded. */
  readonly close: () => Promise<void>;
}

const ANSWER_TOKENS = 4000;

export async function openService(setup: ServiceSetup): Promise<Service> {
  const { outFolder, findState, settings, env } = setup;
  const latest = holdLatest(outFolder, async () => {
    const state = await findState();
    return { ...journalHost(state), ...learningHost(state, true, env, setup.configFile) };
  });
  const { observer, tools } = await openRecords(settings, findState, env);
  const reading = { outFolder, latest, tokens: settings.answerTokens ?? ANSWER_TOKENS };
  const toolbox = openToolbox(
    offerTools(settings, reading, docsOffers(reading, setup), tools),
    settings.policy,
    observer,
  );
  const closing = new AbortController();
  let closed: Promise<void> | undefined;
  return {
    latest,
    toolbox,
    watch: (onListChanged) => void watchLatest(latest, toolbox, onListChanged, closing.signal),
    async close() {
      closing.abort();
      await (closed ??= toolbox.idle().then(async () => observer.close()));
    },
  };
}
