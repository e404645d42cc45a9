// Every view lives in the URL's fragment, so any static host can serve it, and the snapshot is read only once.

import type { CodeShown } from "../walk/walk-tree.ts";

export type NodeView = "down" | "up" | "neighbours" | "source";

export type Address =
  | { readonly page: "overview" }
  | { readonly page: "search"; readonly text: string }
  | { readonly page: "map"; readonly id?: string; readonly colour?: "repo" }
  | {
      readonly page: "node";
      readonly id: string;
      readonly view?: NodeView;
      /** Keeps only the paths through this symbol. */
      readonly via?: string;
      readonly code?: CodeShown;
    };

export type AddressOf<Page extends Address["page"]> = Extract<Address, { page: Page }>;

export function hrefOf({ page, ...rest }: Address): string {
  const given = Object.entries(rest).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const query = new URLSearchParams(given).toString();
  return `#/${page === "overview" ? "" : page}${query && `?${query}`}`;
}

export function nodeHref(id: string): string {
  return hrefOf({ page: "node", id });
}

export function goTo(address: Address): void {
  location.hash = hrefOf(address);
}

export function parseAddress(hash: string): Address {
  const [, page, search] = /^#\/(\w*)(.*)$/.exec(hash) ?? [];
  const query = new URLSearchParams(search);
  const text = (key: string): string | undefined => query.get(key) ?? undefined;
  const oneOf = <Value extends string>(key: string, ...values: Value[]): Value | undefined =>
    values.find((value) => value === query.get(key));
  const id = text("id");
  if (page === "search") return { page, text: text("text") ?? "" };
  if (page === "map") return { page, id, colour: oneOf("colour", "repo") };
  if (page !== "node" || id === undefined) return { page: "overview" };
  return {
    page,
    id,
    view: oneOf("view", "down", "up", "neighbours", "source"),
    via: text("via"),
    code: oneOf("code", "none", "way", "all"),
  };
}
