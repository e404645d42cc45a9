/** What `this` is in Vue's options API. A part that the checker cannot type must not make the whole untyped. */
export const VUE_SCAFFOLDING = `
type $$Known<T> = 0 extends 1 & T ? {} : T;
type $$Unref<T> = T extends { value: infer V; isRef: true } ? V : T;
type $$Unrefs<T> = { [K in keyof T]: $$Unref<T[K]> };
type $$Results<T> = {
  [K in keyof T]: T[K] extends (...rest: any[]) => infer R ? R : T[K] extends { get(): infer R } ? R : any };
type $$Prop<T> = T extends { propType: infer V } ? V : T extends $$Class<infer V> ? (object extends V ? any : Object extends V ? any : V) : any;
type $$Props<P> = P extends readonly string[] ? { [K in P[number]]: any }
  : { [K in keyof P]: $$Prop<P[K] extends { type: infer T } ? T : P[K]> };
type $$Mixin<X> = X extends $$Class<infer I> ? I
  : (X extends { methods: infer M } ? $$Known<M> : {}) & (X extends { computed: infer C } ? $$Results<$$Known<C>> : {});
type $$Mixins<X> = X extends readonly [infer First, ...infer Rest] ? $$Mixin<$$Known<First>> & $$Mixins<Rest> : {};
type $$Vue<D, M, C, P, S, F, X, E> = $$Known<D> & $$Known<M> & $$Results<$$Known<C>> & $$Props<$$Known<P>>
  & $$Unrefs<$$Known<S>> & $$Known<F> & $$Mixins<$$Known<X>> & $$Mixins<[E]> & { [name: \`$\${string}\`]: $$Outside };
declare function $$component<D = {}, M = {}, C = {}, const P = {}, S = {}, F = {}, const X = [], E = {}>(
  options: {
    data?: (this: any, ...rest: any[]) => D; methods?: M; computed?: C; props?: P; filters?: F; mixins?: X; extends?: E;
    setup?: (props: $$Props<P>, ...rest: any[]) => S; [name: string]: unknown;
  } & ThisType<$$Vue<D, M, C, P, S, F, X, E>>,
): new () => $$Vue<D, M, C, P, S, F, X, E>;
declare function $$mapped<const K extends string>(call: any, names: readonly K[]): Record<K, any>;
declare function $$unref<T>(value: T): $$Unref<T>;
declare function $$items<T>(list: T): T extends Iterable<any> ? T : T extends object ? T[keyof T][] : any[];
declare function defineProps<T = any>(options?: any): T;
declare function withDefaults<T>(props: T, defaults: any): T;
declare function defineModel<T = any>(...rest: any[]): { value: T; isRef: true };
`;

export const VUE = `
export interface Ref<T = any> { value: T; isRef: true }
export interface ComputedRef<T = any> extends Ref<T> {}
export interface ShallowRef<T = any> extends Ref<T> {}
export interface PropType<T> { propType: T }
export interface InjectionKey<T> { injected?: T }
export declare function ref<T = any>(value?: T): Ref<T>;
export declare const shallowRef: typeof ref, defineComponent: typeof $$component;
export declare function computed<T>(get: (() => T) | { get(): T; set(value: T): void }): ComputedRef<T>;
export declare function reactive<T>(value: T): $$Unrefs<T>;
export declare function readonly<T>(value: T): T;
export declare function toRefs<T>(value: T): { [K in keyof T]: Ref<T[K]> };
export declare function unref<T>(value: T): $$Unref<T>;
export declare function inject<T = any>(key: InjectionKey<T> | string, ...rest: any[]): T;
`;

export const PINIA = `
type Store<S, G, A> = S & $$Results<G> & A & { [name: \`$\${string}\`]: $$Outside };
export declare function defineStore<S>(id: string, setup: () => S, ...rest: any[]): (pinia?: any) => $$Unrefs<S>;
export declare function defineStore<S = {}, G = {}, A = {}>(
  id: string, options: { state?: () => S; getters?: G; actions?: A; [name: string]: unknown } & ThisType<Store<S, G, A>>,
): (pinia?: any) => Store<S, G, A>;
export { toRefs as storeToRefs } from "vue";
`;
