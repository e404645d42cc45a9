import { z } from "zod";
import { Severity } from "../finding.ts";
import { Layer } from "../layer.ts";

const list = (description: string) => z.array(z.string().min(1)).min(1).describe(description).optional();

const byPlace = {
  paths: list("Globs of files, as in `exclude`."),
  names: list("Names of symbols, where `*` stands for any text. A type stands for its members."),
};

export const LayerConfig = z
  .strictObject({
    ...byPlace,
    layer: Layer.describe("Their layer.").optional(),
    pattern: z.string().min(1).describe("Their pattern: any word.").optional(),
  })
  .refine(({ paths, names }) => paths ?? names, 'needs "paths" or "names"')
  .refine(({ layer, pattern }) => layer ?? pattern, 'needs "layer" or "pattern"');
export type LayerConfig = z.infer<typeof LayerConfig>;

const Selector = z
  .strictObject({
    ...byPlace,
    layers: z.array(Layer).min(1).describe("Layers.").optional(),
    patterns: list("Patterns, such as `repository`."),
  })
  .refine((selector) => Object.keys(selector).length > 0, 'needs "paths", "names", "layers" or "patterns"');
/** A symbol is selected when it fits one entry of each list that is given. */
export type Selector = z.infer<typeof Selector>;

export const ForbiddenConfig = z.strictObject({
  name: z.string().min(1).describe("Names the rule in its findings and their fingerprints."),
  from: Selector.describe("The code that must not depend."),
  to: Selector.describe("What it must not depend on."),
  except: Selector.describe("Code in `from` that may do so after all.").optional(),
  severity: Severity.describe("Of its findings; `error` by default.").optional(),
  reason: z.string().min(1).describe("Shown in its findings.").optional(),
});
export type ForbiddenConfig = z.infer<typeof ForbiddenConfig>;
