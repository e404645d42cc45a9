import type { VNode } from "preact";
import type { OverviewAnswer } from "../../../schemas/answers/overview.ts";
import { number, spaced } from "../parts/words.ts";

const LANGUAGES = new Map([
  ["csharp", "C#"],
  ["razor", "Razor"],
  ["typescript", "TypeScript"],
  ["javascript", "JavaScript"],
  ["html", "HTML"],
  ["vue", "Vue"],
  ["svelte", "Svelte"],
  ["sql", "SQL"],
]);

const KINDS = { screen: "Screens", route: "Routes", procedure: "Procedures", table: "Tables" };

function largestFirst(counts: Readonly<Record<string, number>>): [string, number][] {
  return Object.entries(counts).toSorted((a, b) => b[1] - a[1]);
}

export function Repositories({ overview: { repos, links } }: { overview: OverviewAnswer }): VNode {
  return (
    <section>
      <h2>Repositories</h2>
      <div class="panel wide" tabIndex={0} role="group" aria-label="Repositories">
        <table>
          <thead>
            <tr>
              <th>Name</th>
              <th>Languages</th>
              {["Files", "Lines", ...Object.values(KINDS)].map((heading) => (
                <th class="numeric">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {repos.map(({ name, commit, languages, files, lines, kinds }) => (
              <tr>
                <th scope="row">
                  {name} <code class="muted">{commit?.slice(0, 8)}</code>
                </th>
                <td class="muted">
                  {largestFirst(languages)
                    .map(([language]) => LANGUAGES.get(language) ?? language)
                    .join(", ")}
                </td>
                {[files, lines, ...Object.keys(KINDS).map((kind) => kinds[kind])].map((count) => (
                  <td class={count ? "numeric" : "numeric muted"}>{count ? number(count) : "–"}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {repos.length > 1 && (
        <section class="panel" aria-label="How they connect">
          <header>
            <h3>How they connect</h3>
          </header>
          {links.length === 0 && <p class="empty">No link between these repositories was found.</p>}
          <ul class="rows connections">
            {links.map(({ from, to, relations }) => (
              <li>
                <strong>{from}</strong>
                <span class="arrow" role="img" aria-label="depends on" />
                <strong>{to}</strong>
                <span class="muted">
                  {largestFirst(relations)
                    .map(([relation, count]) => `${spaced(relation)} ${number(count)}`)
                    .join(" · ")}
                </span>
              </li>
            ))}
          </ul>
        </section>
      )}
    </section>
  );
}
