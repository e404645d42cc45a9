import { baseName } from "../../../../../text/base-name.ts";
import { type Code, type CodeSymbol, groupBy, memoize } from "../../../plugin.ts";
import { folderOf } from "../../../../../text/folder-of.ts";

/** Where a view is looked for from. */
interface ViewContext {
  readonly from: CodeSymbol;
  readonly area: string;
  readonly controller: string;
}

export const viewsOf = memoize((code: Code): CodeSymbol[] =>
  code.classes.filter(({ kind, file }) => kind === "component" && /\.cshtml$/i.test(file.source.path)),
);

const viewsByName = memoize((code: Code) => groupBy(viewsOf(code), ({ name }) => name.toLowerCase()));

/** From its project's folder, with a leading slash. */
export function pathInProject({ file: { source, project } }: CodeSymbol): string {
  return `/${source.path.slice(project.folder ? project.folder.length + 1 : 0)}`;
}

export function contextOfView(view: CodeSymbol): ViewContext {
  const path = pathInProject(view);
  const folder = /\/Views\/(?:.*\/)?([^/]+)\/[^/]+$/i.exec(path)?.[1] ?? "";
  const controller = /\/Shared\//i.test(path) ? "" : folder;
  return { from: view, area: /\/Areas\/([^/]+)\//i.exec(path)?.[1] ?? "", controller };
}

/** Resolves `.` and `..`. */
export function pathFrom(folder: string, relative: string): string {
  const segments: string[] = [];
  for (const segment of (/^~?\//.test(relative) ? relative : `${folder}/${relative}`).split("/")) {
    if (segment === "..") segments.pop();
    else if (!["", ".", "~"].includes(segment)) segments.push(segment);
  }
  return `/${segments.join("/")}`;
}

/** The folder of a view and those above it, nearest first. */
export function foldersAbove(view: CodeSymbol): string[] {
  const folders = [folderOf(pathInProject(view))];
  for (const folder of folders) if (folder) folders.push(folderOf(folder));
  return folders;
}

/** Looks where the view engine does, and then wherever a theme or a feature folder could have put the same layout. */
export function findView(name: string, { from, area, controller }: ViewContext, code: Code): CodeSymbol | undefined {
  const file = /\.cshtml$/i.test(name) ? name : `${name}.cshtml`;
  const { project } = from.file;
  const namesakes = (viewsByName(code).get(baseName(file).toLowerCase()) ?? []).filter((view) =>
    code.projects.runTogether(project, view.file.project),
  );
  const own = namesakes.filter((view) => view.file.project === project);
  const roots = area ? [`/Areas/${area}`, ""] : [""];
  const folders = [
    ...(from.kind === "component" ? foldersAbove(from) : []),
    ...(controller ? [`${roots[0]}/Views/${controller}`] : []),
    ...roots.flatMap((root) => [`${root}/Views/Shared`, `${root}/Pages/Shared`]),
  ];
  for (const folder of folders) {
    const path = pathFrom(folder, file).toLowerCase();
    const found = [...own, ...namesakes].find((view) => pathInProject(view).toLowerCase() === path);
    if (found) return found;
  }
  for (const folder of controller ? [controller, "Shared"] : ["Shared"]) {
    const ending = pathFrom(`/${folder}`, file).toLowerCase();
    const moved = namesakes.filter(
      (view) => pathInProject(view).toLowerCase().endsWith(ending) && [area, ""].includes(contextOfView(view).area),
    );
    if (moved.length === 1) return moved[0];
  }
  return undefined;
}
