// What a log says. It holds logged values, so it is never cached or stored.

export interface ScriptFrame {
  readonly runtime: "v8";
  /** `["OrderService", "place"]`; empty for a function without a name. */
  readonly names: readonly string[];
  /** With forward slashes, as the machine that ran it knew it. */
  readonly path: string;
  readonly line: number;
}

export interface DotnetFrame {
  readonly runtime: "dotnet";
  /** The namespace's parts and the types, without those that the compiler made. */
  readonly owners: readonly string[];
  /** As the source has it. `.ctor` is a constructor, and `Main$` a file's top-level statements. */
  readonly member: string;
  /** Null where the frame shows those of a lambda or a state machine. */
  readonly parameters: readonly string[] | null;
  readonly path: string | null;
  readonly line: number | null;
}

export type Frame = ScriptFrame | DotnetFrame;

export interface Message {
  /** One line. */
  readonly text: string;
  /** Where a structured log names it. */
  readonly template?: string;
  /** The logger's name, which is mostly a class's. */
  readonly category?: string;
}

/** One line of a log that is not blank. A line of JSON can hold a message and a whole trace. */
export interface LogLine {
  /** From 1. */
  readonly number: number;
  readonly time: string | null;
  readonly items: readonly (Message | Frame)[];
  readonly isTooLong?: true;
}

export interface LogFacts {
  /** Reads the file anew. */
  lines(): Iterable<LogLine>;
}
