import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { MapPage } from "../map/map-page.tsx";
import { NodePage } from "../node/node-page.tsx";
import { OverviewPage } from "../overview/overview-page.tsx";
import { SearchBox } from "../search/search-box.tsx";
import { SearchPage } from "../search/search-page.tsx";
import type { Address } from "./address.ts";
import { goTo, hrefOf, parseAddress } from "./address.ts";

export function App(): VNode {
  const [address, setAddress] = useState(() => parseAddress(location.hash));
  const main = useRef<HTMLElement>(null);
  const subject = address.page === "node" ? address.id : address.page;
  const first = useRef(true);

  useEffect(() => {
    const follow = (): void => setAddress(parseAddress(location.hash));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  // What a page load would do: start at the top, with the keyboard's place there too.
  useEffect(() => {
    if (!first.current) main.current?.focus({ preventScroll: true });
    first.current = false;
    scrollTo(0, 0);
  }, [subject]);

  return (
    <>
      <header class="bar">
        <a class="brand" href={hrefOf({ page: "overview" })} aria-label="throughline">
          <img src="./icon.svg" alt="" width="24" height="24" />
          <span>throughline</span>
        </a>
        <nav aria-label="Site">
          <a href={hrefOf({ page: "overview" })} aria-current={address.page === "overview" ? "page" : undefined}>
            Overview
          </a>
          <a href={hrefOf({ page: "map" })} aria-current={address.page === "map" ? "page" : undefined}>
            Map
          </a>
        </nav>
        <SearchBox
          label={address.page === "map" ? "Search the map" : "Search the estate"}
          onPick={(id) => goTo(address.page === "map" ? { ...address, id } : { page: "node", id })}
        />
      </header>
      <main ref={main} tabIndex={-1}>
        <Page key={subject} address={address} />
      </main>
    </>
  );
}

function Page({ address }: { address: Address }): VNode {
  if (address.page === "map") return <MapPage address={address} />;
  if (address.page === "node") return <NodePage address={address} />;
  if (address.page === "search") return <SearchPage text={address.text} />;
  return <OverviewPage />;
}
