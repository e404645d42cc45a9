import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { goTo } from "../app/address.ts";
import { useAnswer } from "../app/ask.ts";
import { NodeSummary } from "../parts/node-summary.tsx";
import { counted } from "../parts/words.ts";

const SHOWN = 8;

export function SearchBox({ label, onPick }: { label: string; onPick: (id: string) => void }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const [focused, setFocused] = useState(false);
  const [active, setActive] = useState(0);
  const [entered, setEntered] = useState(false);
  const { value, failure, pending } = useAnswer("search", text.trim() ? { text, limit: SHOWN } : undefined);
  const nodes = value ? [...value.nodes, ...value.nearest] : [];
  const options = nodes.length + (value && value.total > SHOWN ? 1 : 0);
  const open = focused && text.trim() !== "";

  function choose(option: number): void {
    const node = nodes[option];
    if (node) onPick(node.id);
    else goTo({ page: "search", text });
    setText("");
    input.current?.blur();
  }

  // Enter waits for the answer to what was typed, so that a fast typist never lands on an earlier result.
  useEffect(() => {
    if (!entered || pending) return;
    setEntered(false);
    if (options > 0) choose(active);
  }, [entered, pending]);

  useEffect(() => {
    const focusOnSlash = (event: KeyboardEvent): void => {
      if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    };
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (event.key === "Enter") setEntered(true);
    if (event.key === "Escape") setText("");
    if (step === 0 || options === 0) return;
    event.preventDefault();
    setActive((active + step + options) % options);
  }

  return (
    <div class="search" role="search">
      <input
        ref={input}
        type="text"
        role="combobox"
        aria-label={label}
        aria-expanded={open}
        aria-controls="matches"
        aria-autocomplete="list"
        aria-activedescendant={open && options > 0 ? `match-${active}` : undefined}
        placeholder={label}
        autocomplete="off"
        spellcheck={false}
        value={text}
        onInput={(event) => {
          setText(event.currentTarget.value);
          setActive(0);
        }}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
        onKeyDown={onKeyDown}
      />
      <kbd aria-hidden="true">/</kbd>
      <div class="matches" hidden={!open} onMouseDown={(event) => event.preventDefault()}>
        {!value && <p role="status">{failure?.message ?? "Searching…"}</p>}
        {value?.total === 0 && <p role="status">Nothing has that name.{nodes.length > 0 && " The nearest are:"}</p>}
        <ul id="matches" role="listbox" aria-label="Matches">
          {Array.from({ length: options }, (_, option) => (
            <li id={`match-${option}`} role="option" aria-selected={option === active} onClick={() => choose(option)}>
              {nodes[option] ? (
                <NodeSummary node={nodes[option]} />
              ) : (
                `All ${counted(value!.total, "match", "matches")}`
              )}
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
