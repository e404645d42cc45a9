/** graphology's algorithms assign `module.exports`, while their type declarations describe a `default` property. */
export function commonJsDefault<Value>(imported: { readonly default: Value }): Value;
export function commonJsDefault(imported: unknown): unknown {
  return imported;
}
