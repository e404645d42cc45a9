import type { LearningSnapshot, TrendView } from "../../schemas/learning-trend.ts";
import type { Reword } from "../../schemas/rewording.ts";
import { messageOf } from "../text/message-of.ts";
import { readLearningTrend } from "./learning-trend.ts";

/** A server's callers may spend only where its owner has said so: the endpoint may be there for Ask alone. */
export function learningHost(
  stateFolder: string,
  isServer: boolean,
  env: Readonly<Record<string, string | undefined>> = process.env,
  configFile?: string,
): { learningTrend: (by: TrendView) => Promise<LearningSnapshot[]>; reword: Reword } {
  return {
    learningTrend: (by) => readLearningTrend(stateFolder, by),
    async reword(texts) {
      const plain = { model: null, texts: texts.map(() => null) };
      if (isServer && env.THROUGHLINE_REWORD !== "1") {
        return { ...plain, reason: "This server does not reword. Start it with THROUGHLINE_REWORD=1." };
      }
      try {
        const { reword } = await import("../providers/reword.ts");
        const { findConfig } = await import("../sources/find-config.ts");
        const monthlyTokenCap = findConfig(configFile).config.learning?.monthlyTokenCap;
        return await reword(texts, { env, stateFolder, monthlyTokenCap });
      } catch (error) {
        return { ...plain, reason: messageOf(error) };
      }
    },
  };
}
