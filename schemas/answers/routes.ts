import { z } from "zod";
import { Answer, inRepo, Node, paging } from "./answer.ts";

export const RoutesInput = z.strictObject({ repo: inRepo, ...paging(100) });
export type RoutesInput = z.infer<typeof RoutesInput>;

export const RoutesAnswer = Answer.extend({
  routes: z.array(
    Node.extend({
      clients: z.int().describe("How many symbols outside tests request it."),
      handlers: z.array(Node),
    }),
  ),
});
export type RoutesAnswer = z.infer<typeof RoutesAnswer>;
