import type { TypeRef } from "../../../../../../schemas/expression.ts";
import type { Call, Code, Sink } from "../../../plugin.ts";
import { ancestry, libraryCalls, withAsync } from "../static-types.ts";
import type { EntityAccess } from "./entity-access.ts";

const WRITES = withAsync(
  ..."Add AddRange Insert InsertMany InsertAndGetId InsertOrUpdate Update UpdateRange UpdateMany".split(" "),
  ..."Delete DeleteRange DeleteMany DeleteDirect HardDelete Remove".split(" "),
);
const READS = withAsync(
  ..."Get GetById GetBySpec GetAll GetAllList GetAllIncluding GetList GetPagedList GetCount GetQueryable".split(" "),
  ..."Find List ToList First FirstOrDefault Single SingleOrDefault Any Count LongCount WithDetails Where".split(" "),
);

/** Generic repositories whose body is in a package, such as Ardalis.Specification's and ABP's. */
export function packageRepositories(access: EntityAccess, code: Code): Sink {
  function entityOf({ receiverType }: Call): TypeRef | undefined {
    const base = ancestry(receiverType, code).find(({ symbol, name }) => !symbol && /Repository(Base)?$/.test(name));
    // ABP's classes take the context first.
    return base?.args?.[/^(EfCore|Ef)Repository/.test(base.name) && base.args.length > 1 ? 1 : 0];
  }
  return {
    at: libraryCalls(code, ...WRITES, ...READS).filter(entityOf),
    read: (call) => access(entityOf(call), WRITES.includes(call.name) ? "writes" : "reads", call, "inferred"),
  };
}
