import {
  type CSharpFacts,
  type CSharpFile,
  type MemberFact,
  type NamespaceFact,
  type TypeFact,
  unpackPosition,
  type UsingFact,
} from "../../../../schemas/csharp-facts.ts";
import type { SymbolId } from "../../../../schemas/expression.ts";
import { append } from "../../../graph/multimap.ts";
import { parameterTypes, typeText } from "./describe-signature.ts";
import { GENERATED, generateMembers } from "./generate-members.ts";
import type { Member, Namespace, Scope, SymbolTable, TypeDef, TypePart, View } from "./model.ts";
import { newMember } from "./new-member.ts";
import { declareTypeParameters, genericScope, resolveType } from "./resolve-type.ts";
import { declarationScope, namespaceScope } from "./scope.ts";
import { NONE, selfOf, typeKey } from "./types.ts";

export interface DeclaredFile {
  readonly source: CSharpFile;
  readonly id: SymbolId;
  readonly scope: Scope;
  readonly types: readonly TypePart[];
  /** The class that holds top-level statements. */
  readonly program?: TypePart;
}

/** Where declarations come from; the library outline has no `path`. */
interface Origin {
  readonly view: View;
  readonly projects: readonly string[];
  readonly path?: string;
  readonly ids: Set<SymbolId>;
}

export function declareSymbols(facts: CSharpFacts): DeclaredFile[] {
  const table: SymbolTable = {
    root: newNamespace(""),
    library: newNamespace(""),
    memberNames: new Set(),
    extensionNames: new Set(),
    libraryNames: new Set(),
    nestedKeys: new Set(),
    libraryTypes: new Map(),
    hasCycle: false,
  };
  const ids = new Set<SymbolId>();
  const outside: View = { table, project: "", visible: new Set([""]), keys: new Set(), bare: undefined };
  declareNamespace(facts.library, namespaceScope(outside, undefined, table.library), {
    view: outside,
    projects: [""],
    path: undefined,
    ids,
  });

  const keys = new Set<string>();
  const references = new Map(facts.projects.map((it) => [it.key, it.references]));
  const projects = new Map(
    facts.projects.map(({ key, usings }) => {
      const visible = new Set([key]);
      for (const seen of visible) for (const next of references.get(seen) ?? []) visible.add(next);
      return [key, { view: { table, project: key, visible, keys, bare: undefined }, usings: [...usings] }];
    }),
  );
  for (const file of facts.files)
    for (const key of [file.project, ...file.linkedInto])
      projects.get(key)?.usings.push(...file.facts.root.usings.filter((it) => it.isGlobal));

  const files = facts.files.flatMap((source) => {
    const project = projects.get(source.project);
    if (!project) return [];
    const { view } = project;
    const path = source.file.slice(source.file.indexOf("/") + 1);
    const usings: UsingFact[] = [...project.usings, ...source.facts.root.usings.filter((it) => !it.isGlobal)];
    const scope = namespaceScope(view, undefined, table.root, usings);
    const origin = { view, projects: [source.project, ...source.linkedInto], path, ids };
    const id = unique(`cs ${source.project} ${path}/`, ids);
    return { source, id, scope, origin, types: declareNamespace(source.facts.root, scope, origin) };
  });
  return files.map(({ source, id, scope, origin, types }) => ({
    source,
    id,
    scope,
    types,
    program: declareProgram(source, scope, origin),
  }));
}

/** Top-level statements lie in the class `Program`, which the compiler declares where the project does not. */
function declareProgram(source: CSharpFile, scope: Scope, origin: Origin): TypePart | undefined {
  const { statementsAt: at, hash } = source.facts;
  if (at === undefined) return undefined;
  const { root } = scope.view.table;
  const written = root.types.get("Program")?.find((it) => it.projects[0] === source.project);
  if (written) return written.parts[0];
  const { line } = unpackPosition(at);
  const place = { at, startLine: line, endLine: line, hash };
  const empty = { bases: [], members: [], types: [] };
  const fact: TypeFact = {
    kind: "class",
    name: "Program",
    visibility: "internal",
    modifiers: [GENERATED],
    ...place,
    ...empty,
  };
  return declareType(fact, scope, root, undefined, origin);
}

function newNamespace(name: string): Namespace {
  return { name, children: new Map(), types: new Map(), extensions: new Map(), projects: new Set() };
}

/** Only code that would not compile needs the counter. */
function unique(wanted: SymbolId, ids: Set<SymbolId>): SymbolId {
  let id = wanted;
  for (let count = 2; ids.has(id); count++) id = `${wanted.slice(0, -1)}~${count}${wanted.slice(-1)}`;
  ids.add(id);
  return id;
}

function declareNamespace(fact: NamespaceFact, scope: Scope, origin: Origin): TypePart[] {
  const { namespace } = scope;
  if (!namespace) return [];
  const parts = fact.types.map((type) => declareType(type, scope, namespace, undefined, origin));
  for (const next of fact.namespaces) {
    const segments = next.name.split(".");
    let current = namespace;
    let inner = scope;
    segments.forEach((segment, index) => {
      const child =
        current.children.get(segment) ?? newNamespace(current.name ? `${current.name}.${segment}` : segment);
      current.children.set(segment, child);
      scope.view.keys.add(segment);
      for (const project of origin.projects) child.projects.add(project);
      current = child;
      inner = namespaceScope(scope.view, inner, child, index === segments.length - 1 ? next.usings : NONE);
    });
    for (const part of declareNamespace(next, inner, origin)) parts.push(part);
  }
  return parts;
}

function declareType(
  fact: TypeFact,
  parent: Scope,
  namespace: Namespace,
  outer: TypeDef | undefined,
  origin: Origin,
): TypePart {
  const { view } = origin;
  const key = typeKey(fact.name, fact.typeParameters?.length ?? 0);
  const namesakes = outer ? [outer.nested.get(key)] : (namespace.types.get(key) ?? []);
  const isPartial = (it: TypeFact): boolean => it.modifiers.includes("partial");
  const earlier = namesakes.find(
    (it) => it?.projects[0] === view.project && isPartial(fact) && it.parts.some((part) => isPartial(part.fact)),
  );
  const def = earlier ?? newDef(fact, namespace, outer, origin);
  (outer ? view.table.nestedKeys : view.keys).add(key);
  if (!earlier && outer) outer.nested.set(key, def);
  else if (!earlier && fact.modifiers.includes("file")) claimForFile(key, def, parent);
  else if (!earlier) append(namespace.types, key, def);

  const typeParameters = def.typeParameters.slice(def.typeParameters.length - def.arity);
  const header = declarationScope(parent, typeParameters);
  const part: TypePart = {
    def,
    fact,
    header,
    body: declarationScope(parent, typeParameters, def),
    members: [],
    nested: [],
  };
  def.parts.push(part);
  for (const member of fact.members.concat(generateMembers(fact.members)))
    part.members.push(declareMember(member, part, origin));
  for (const type of fact.types) part.nested.push(declareType(type, part.body, namespace, def, origin));
  if (fact.kind === "delegate") {
    const invoke: MemberFact = { ...fact, kind: "method", name: "Invoke", visibility: "public", modifiers: [] };
    append(def.members, "Invoke", newMember(undefined, invoke, def, header, NONE, false));
  }
  return part;
}

/** A `file` type is found only from the scope that declares it. */
function claimForFile(key: string, def: TypeDef, scope: Scope): void {
  (scope.lookups ??= new Map()).set(key, { kind: "type", type: selfOf(def) });
}

function newDef(fact: TypeFact, namespace: Namespace, outer: TypeDef | undefined, origin: Origin): TypeDef {
  const own = declareTypeParameters(fact.typeParameters, (index) =>
    def.parts.flatMap((part) =>
      (part.fact.typeParameters?.[index]?.constraints ?? []).map((it) => resolveType(it, part.header)),
    ),
  );
  const folders = namespace.name ? `${namespace.name.replaceAll(".", "/")}/` : "";
  const stem = (outer?.id ?? `cs ${origin.view.project} ${folders}`) + typeKey(fact.name, own.length);
  const needsPath = fact.modifiers.includes("file") || origin.ids.has(`${stem}#`);
  const def: TypeDef = {
    name: fact.name,
    kind: fact.kind,
    id: origin.path === undefined ? undefined : unique(needsPath ? `${stem}@${origin.path}#` : `${stem}#`, origin.ids),
    qualifiedName: outer ? `${outer.qualifiedName}.${fact.name}` : fact.name,
    namespace,
    projects: origin.projects,
    outer,
    typeParameters: [...(outer?.typeParameters ?? []), ...own],
    arity: own.length,
    parts: [],
    members: new Map(),
    conversions: [],
    nested: new Map(),
    self: undefined,
    bases: undefined,
    ancestors: undefined,
  };
  return def;
}

export const CONSTRUCTOR = ".ctor";

function declareMember(fact: MemberFact, { def, body }: TypePart, origin: Origin): Member {
  const { table } = origin.view;
  const scope = genericScope(fact.typeParameters, body);
  const isStatic = fact.kind === "enum_member" || fact.modifiers.some((it) => it === "static" || it === "const");
  const name = fact.kind !== "constructor" ? fact.name : isStatic ? ".cctor" : CONSTRUCTOR;
  const otherPart = fact.modifiers.includes("partial")
    ? def.members
        .get(name)
        ?.find((it) => parameterTypes(it.fact.parameters ?? [], false) === parameterTypes(fact.parameters ?? [], false))
    : undefined;
  const id = def.id === undefined ? undefined : (otherPart?.id ?? memberId(def.id, name, fact, origin.ids));
  const member = newMember(id, fact, def, scope, scope === body ? NONE : scope.typeParameters, isStatic);
  (def.id === undefined ? table.libraryNames : table.memberNames).add(name);
  if (otherPart) return member;
  if (fact.receiver || fact.parameters?.[0]?.modifier === "this") {
    append(def.namespace.extensions, name, { member, owner: selfOf(def) });
    if (def.id !== undefined) table.extensionNames.add(name);
  }
  if (!fact.receiver) append(def.members, name, member);
  if (/^(im|ex)plicit operator /.test(name)) def.conversions.push(member);
  return member;
}

function memberId(owner: SymbolId, name: string, fact: MemberFact, ids: Set<SymbolId>): SymbolId {
  const short = spellId(owner, name, fact, false);
  return unique(ids.has(short) ? spellId(owner, name, fact, true) : short, ids);
}

function spellId(owner: SymbolId, name: string, fact: MemberFact, qualified: boolean): SymbolId {
  const qualifier = fact.implements ?? fact.receiver?.type;
  const prefix = qualifier ? `${typeText(qualifier, qualified)}.` : "";
  const list = fact.parameters ? `(${parameterTypes(fact.parameters, qualified)})` : "";
  return `${owner}${prefix}${typeKey(name, fact.typeParameters?.length ?? 0)}${list}.`;
}
