/** Loads once for each key. A failure is forgotten, so that a long-lived host can try again. */
export function remember<Key, Value>(
  load: (key: Key) => Promise<Value>,
  known: Pick<Map<Key, Promise<Value>>, "get" | "delete"> & {
    set: (key: Key, value: Promise<Value>) => unknown;
  } = new Map(),
): (key: Key) => Promise<Value> {
  return (key) => {
    let value = known.get(key);
    if (!value) {
      value = load(key);
      known.set(key, value);
      value.catch(() => known.delete(key));
    }
    return value;
  };
}
