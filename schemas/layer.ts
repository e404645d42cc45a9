import { z } from "zod";

export const Layer = z.enum(["ui", "api", "service", "data", "database", "test", "other"]);
export type Layer = z.infer<typeof Layer>;
