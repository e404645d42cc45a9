import type { Code, Fact, Plugin } from "../../../plugin.ts";
import { contextSinks, rawSqlSink } from "./context-sinks.ts";
import { entityAccess } from "./entity-access.ts";
import { type EntityModel, readEntityModel } from "./entity-model.ts";
import { includeSink } from "./include-sink.ts";
import { packageRepositories } from "./package-repositories.ts";
import { setSinks } from "./set-sinks.ts";
import { trackedChanges } from "./tracked-changes.ts";

const models = new WeakMap<Code, EntityModel>();

function modelOf(code: Code): EntityModel {
  const model = models.get(code) ?? readEntityModel(code);
  models.set(code, model);
  return model;
}

export const entityFramework: Plugin = {
  name: "entity_framework",
  declare: (code) =>
    [...modelOf(code).values()].flat().flatMap(({ table, context, declaredAt }): Fact[] => {
      // A table belongs to its context's project, wherever the entity is declared.
      const holder = declaredAt.file.project === context.file.project ? declaredAt : context;
      return table ? [{ kind: "table", name: table, holder, at: holder }] : [];
    }),
  sinks(code) {
    const model = modelOf(code);
    if (model.size === 0) return [rawSqlSink(code)];
    const access = entityAccess(model, code);
    return [
      rawSqlSink(code),
      ...setSinks(access, code),
      ...contextSinks(access, code),
      includeSink(model, access, code),
      trackedChanges(model, access, code),
      packageRepositories(access, code),
    ];
  },
};
