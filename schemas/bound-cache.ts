/** Where merge keeps bound files between runs. A key covers the input; whoever gives the cache covers the code. */
export interface BoundCache {
  readonly get: (key: string) => Uint8Array | undefined;
  readonly put: (key: string, payload: Uint8Array) => void;
}
