import { z } from "zod";
import { ImportKind } from "../imports.ts";

export const ImportConfig = z
  .strictObject({
    repo: z.string().min(1).describe("The repository that it describes. With one repository, that one.").optional(),
    kind: ImportKind.describe("Its format."),
    path: z
      .string()
      .min(1)
      .refine((path) => !/^([\\/]|[a-z]:)|(^|[\\/])\.\.([\\/]|$)/i.test(path), "must stay inside the repository")
      .describe("A file or glob inside that repository. Files that git ignores are found too."),
    project: z
      .string()
      .min(1)
      .describe("For `openapi`: the project or repository that serves it, where its paths do not tell.")
      .optional(),
  })
  .refine(({ kind, project }) => project === undefined || kind === "openapi", {
    path: ["project"],
    message: "is only for the kind openapi",
  });
