import { role, type Role } from "./role.ts";

const BY_SUFFIX: readonly (readonly [RegExp, Role])[] = [
  [/Controller$/, role("api", "controller")],
  [/Middleware$/, role("api", "middleware")],
  [/(Repository|Repo|Dao|DAO)$/, role("data", "repository")],
  [/DbContext$/, role("data", "context")],
  [/ViewModel$/, role("ui", "view_model")],
  [/Component$/, role("ui", "component")],
  [/Job$/, role("service", "job")],
  [/(Handler|Consumer)$/, role("service", "handler")],
  [/Client$/, role("service", "client")],
  [/(Service|Manager|UseCase)$/, role("service", "service")],
  [/Validator$/, role("other", "validator")],
  [/Factory$/, role("other", "factory")],
  [/(Dto|DTO|Model|Request|Response)$/, role("other", "model")],
];

const BY_FOLDER: readonly (readonly [RegExp, Role])[] = [
  [/^(components|pages|views|screens|hooks)$/i, role("ui")],
  [/^(controllers|endpoints|middlewares?)$/i, role("api")],
  [/^services$/i, role("service")],
  [/^(repositories|dataaccess|persistence)$/i, role("data")],
];

/** What a type's name says of it. `RepositoryBase` and `ApiServiceImpl` are read without their last word. */
export function roleByName(name: string): Role | undefined {
  const stem = name.replace(/(Base|Impl)$/, "");
  return BY_SUFFIX.find(([suffix]) => suffix.test(stem))?.[1];
}

/** Only the file's own folder counts: one further up, such as `src/Services/`, often holds whole applications. */
export function roleByFolder(path: string): Role | undefined {
  const folder = path.split("/").at(-2) ?? "";
  return BY_FOLDER.find(([name]) => name.test(folder))?.[1];
}
