import type { BrokenContract } from "../../../../schemas/answers/contracts.ts";
import { cell } from "../../../graph/cell.ts";
import { counterpart, groupRows, type Side, siteOf } from "./load-side.ts";

/**
 * Procedures whose own file is deleted while an old migration still creates them. They stay in the graph, and whether
 * they stay in the database depends on how it is deployed, so their callers are only `possible`.
 */
export async function leftInScripts(base: Side, head: Side): Promise<BrokenContract[]> {
  const [before, after] = await Promise.all([hashesByPath(base), hashesByPath(head)]);
  const calls = groupRows(head.links("executes"), ({ target }) => target);
  const contracts = [...calls].map(async ([target, links]): Promise<BrokenContract[]> => {
    const old = counterpart(target, head, base);
    if (old === undefined) return [];
    const [was, is] = [base.placeOf(old), head.placeOf(target)];
    const [oldFile, newFile] = [`${was.repo}/${was.path}`, `${is.repo}/${is.path}`];
    if (after.has(oldFile) || before.get(newFile) !== after.get(newFile)) return [];
    if (!hasOwnFile(base, old) || hasOwnFile(head, target)) return [];
    const [id, name] = [cell(base.symbols.id, old), cell(base.symbols.name, old)];
    const message = `${name} is removed, but is still called. Only ${is.path} still creates it.`;
    const callers = await Promise.all(
      links.map(async (link) => head.caller(link.source, await siteOf(link, head), "possible", `still calls ${name}`)),
    );
    return [{ kind: "procedure_removed", id, name, message, ...was, side: "base", became: [], callers }];
  });
  return (await Promise.all(contracts)).flat();
}

/** A schema project names each file after its object. */
function hasOwnFile({ symbols, placeOf }: Side, symbol: number): boolean {
  const parts = placeOf(symbol).path.toLowerCase().split("/").at(-1)?.split(".") ?? [];
  return parts.includes(cell(symbols.short_name, symbol).toLowerCase());
}

async function hashesByPath({ snapshot }: Side): Promise<Map<string, string>> {
  const { repo, path, hash } = await snapshot.columns("files", ["repo", "path", "hash"]);
  return new Map(Array.from(hash, (each, row) => [`${cell(repo, row)}/${cell(path, row)}`, each]));
}
