// Just enough of a few libraries for the estate's own types to pass through them. What is left out is untyped.
import { SVELTE_STORE } from "../markup/svelte/svelte-declarations.ts";
import { PINIA, VUE } from "../markup/vue/vue-declarations.ts";

const ANGULAR_CORE = `
export interface Type<T> extends Function { new (...args: any[]): T }
export declare class InjectionToken<T> { constructor(description: string, options?: any); private held: T }
type Token<T> = (abstract new (...args: any[]) => T) | InjectionToken<T>;
export declare function inject<T = any>(token: Token<T>, options?: any): T;
export declare function forwardRef<T>(get: () => T): T;
export declare abstract class Injector { get<T = any>(token: Token<T>, ...rest: any[]): T }
export interface Signal<T> { (): T }
export interface WritableSignal<T> extends Signal<T> {
  set(value: T): void; update(change: (value: T) => T): void; asReadonly(): Signal<T>;
}
export interface InputSignal<T> extends Signal<T> {}
export interface ModelSignal<T> extends WritableSignal<T> {}
export declare function signal<T>(value: T, options?: any): WritableSignal<T>;
export declare function computed<T>(get: () => T, options?: any): Signal<T>;
export declare function linkedSignal<T>(get: () => T, options?: any): WritableSignal<T>;
export declare function untracked<T>(get: () => T): T;
export declare const input: { <T>(value?: T, options?: any): InputSignal<T>; required<T>(options?: any): InputSignal<T> };
export declare const model: { <T>(value?: T, options?: any): ModelSignal<T>; required<T>(options?: any): ModelSignal<T> };
interface Query { <T>(locator: Token<T> | string, options?: any): Signal<T> }
interface Queries { <T>(locator: Token<T> | string, options?: any): Signal<readonly T[]> }
export declare const viewChild: Query & { required: Query }, contentChild: Query & { required: Query };
export declare const viewChildren: Queries, contentChildren: Queries;
export interface OutputEmitterRef<T> { emit(value: T): void; subscribe(next: (value: T) => void): any }
export declare function output<T = void>(options?: any): OutputEmitterRef<T>;
import { Subject } from "rxjs";
export declare class EventEmitter<T = any> extends Subject<T> { emit(value?: T): void }
export declare class ElementRef<T = any> { nativeElement: T }
export declare class ComponentRef<T> { instance: T }
export interface QueryList<T> extends ReadonlyArray<T> { first: T; last: T; toArray(): T[] }
`;

const ANGULAR_TESTING = `
import { inject } from "@angular/core";
export declare class ComponentFixture<T> { componentInstance: T }
export declare const TestBed: {
  inject: typeof inject; createComponent<T>(type: new (...args: any[]) => T): ComponentFixture<T>;
};
`;

const ANGULAR_INTEROP = `
import { Signal } from "@angular/core";
import { Observable, OperatorFunction } from "rxjs";
export declare function toSignal<T>(source: Observable<T>, options?: any): Signal<T>;
export declare function toObservable<T>(source: Signal<T>, options?: any): Observable<T>;
export declare function takeUntilDestroyed<T>(...rest: any[]): OperatorFunction<T, T>;
`;

const ANGULAR_HTTP = `
import { Observable } from "rxjs";
export declare class HttpClient {
${["get", "post", "put", "patch", "delete", "head", "options", "jsonp", "request"]
  .map((verb) => `${verb}<T = any>(...rest: any[]): Observable<T>;`)
  .join("\n")}
}
`;

const PIPES = Array.from({ length: 9 }, (_, last) => {
  const steps = Array.from({ length: last + 1 }, (__, step) => step);
  const operators = steps.map((step) => `step${step}: OperatorFunction<${step ? `R${step - 1}` : "T"}, R${step}>`);
  return `pipe<${steps.map((step) => `R${step} = any`).join()}>(${operators.join()}): Observable<R${last}>;`;
});

function declareAll(names: string, signature: string): string {
  return names
    .split(/\s+/)
    .map((name) => `export declare function ${name}${signature};`)
    .join("\n");
}

const RXJS = `
export interface Observer<T> { next(value: T): void; error(error: any): void; complete(): void }
export interface OperatorFunction<T, R> { (source: Observable<T>): Observable<R> }
export interface MonoTypeOperatorFunction<T> extends OperatorFunction<T, T> {}
export declare class Subscription { unsubscribe(): void }
export declare class Observable<T> {
  constructor(start?: (observer: Observer<T>) => any);
  subscribe(next?: Partial<Observer<T>> | ((value: T) => void) | null, ...rest: any[]): Subscription;
  forEach(next: (value: T) => void): Promise<void>;
  toPromise(): Promise<T>;
  pipe(): Observable<T>;
  ${PIPES.join("\n")}
}
export declare class Subject<T> extends Observable<T> {
  constructor(...rest: any[]); next(value: T): void; asObservable(): Observable<T>;
}
export declare class BehaviorSubject<T> extends Subject<T> { constructor(value: T); value: T; getValue(): T }
export declare class ReplaySubject<T> extends Subject<T> {}
export declare class AsyncSubject<T> extends Subject<T> {}
type Item<S> = S extends Observable<infer T> ? T : S extends PromiseLike<infer T> ? T : S extends Iterable<infer T> ? T : any;
type Items<S> = { -readonly [K in keyof S]: Item<S[K]> };
export declare const EMPTY: Observable<never>, NEVER: Observable<never>;
export declare function throwError(error: any): Observable<never>;
export declare function of<T>(...values: T[]): Observable<T>;
export declare function from<S>(source: S): Observable<Item<S>>;
export declare function defer<S>(source: () => S): Observable<Item<S>>;
${declareAll("timer interval", "(...rest: any[]): Observable<number>")}
${declareAll("merge concat race", "<S extends any[]>(...sources: S): Observable<Item<S[number]>>")}
${["combineLatest", "forkJoin", "zip"]
  .flatMap((name) => [
    declareAll(name, "<const S extends object>(sources: S): Observable<Items<S>>"),
    declareAll(name, "<S extends any[]>(...sources: S): Observable<Items<S>>"),
  ])
  .join("\n")}
${declareAll("firstValueFrom lastValueFrom", "<T>(source: Observable<T>, options?: any): Promise<T>")}
export declare function map<T, R>(project: (value: T, index: number) => R): OperatorFunction<T, R>;
export declare function tap<T>(next?: Partial<Observer<T>> | ((value: T) => void), ...rest: any[]): OperatorFunction<T, T>;
export declare function filter<T, S extends T>(test: (value: T, index: number) => value is S): OperatorFunction<T, S>;
${declareAll("filter first last find single takeWhile skipWhile", "<T>(test?: (value: T, index: number) => any, ...rest: any[]): OperatorFunction<T, T>")}
${declareAll("switchMap mergeMap concatMap exhaustMap flatMap", "<T, S>(project: (value: T, index: number) => S, ...rest: any[]): OperatorFunction<T, Item<S>>")}
${declareAll("scan reduce", "<T, R = T>(add: (sum: R, value: T, index: number) => R, seed?: R): OperatorFunction<T, R>")}
${declareAll("withLatestFrom combineLatestWith", "<T, S extends any[]>(...others: S): OperatorFunction<T, [T, ...Items<S>]>")}
export declare function distinctUntilChanged<T>(same?: (a: T, b: T) => any, ...rest: any[]): OperatorFunction<T, T>;
export declare function pairwise<T>(): OperatorFunction<T, [T, T]>;
export declare function toArray<T>(): OperatorFunction<T, T[]>;
${declareAll(
  `take takeLast takeUntil skip skipUntil debounce debounceTime throttle throttleTime auditTime sampleTime delay delayWhen
   timeout retry retryWhen repeat share shareReplay finalize catchError startWith defaultIfEmpty distinct
   distinctUntilKeyChanged observeOn subscribeOn`,
  "<T>(...rest: any[]): OperatorFunction<T, T>",
)}
`;

const REACT = `
export type SetStateAction<S> = S | ((previous: S) => S);
export type Dispatch<A> = (action: A) => void;
export interface Context<T> { Provider: (props: { value: T; children?: any }) => any; Consumer: any }
export interface RefObject<T> { current: T }
export interface MutableRefObject<T> { current: T }
export type PropsWithChildren<P = unknown> = P & { children?: any };
export interface FunctionComponent<P = {}> { (props: PropsWithChildren<P>): any }
export interface FC<P = {}> extends FunctionComponent<P> {}
export declare class Component<P = any, S = any> { constructor(...rest: any[]); props: P; state: S }
export declare class PureComponent<P = any, S = any> extends Component<P, S> {}
export declare function useState<S = any>(initial?: S | (() => S)): [S, Dispatch<SetStateAction<S>>];
export declare function useReducer<S, A>(reduce: (state: S, action: A) => S, ...rest: any[]): [S, Dispatch<A>];
export declare function createContext<T = any>(value?: T): Context<T>;
${declareAll("useContext use", "<T>(context: Context<T> | PromiseLike<T>): T")}
${declareAll("useRef createRef", "<T = any>(initial?: T | null): RefObject<T>")}
export declare function useMemo<T>(get: () => T, ...rest: any[]): T;
${declareAll("useCallback useDeferredValue useEffectEvent memo cache", "<T>(value: T, ...rest: any[]): T")}
export declare function useSyncExternalStore<T>(subscribe: any, get: () => T, ...rest: any[]): T;
export declare function forwardRef<T, P = {}>(render: (props: P, ref: RefObject<T>) => any): FC<P>;
declare const React: typeof import("react");
export default React;
`;

/** By import specifier. */
export const LIBRARY_DECLARATIONS: ReadonlyMap<string, string> = new Map([
  ["@angular/core", ANGULAR_CORE],
  ["@angular/core/testing", ANGULAR_TESTING],
  ["@angular/core/rxjs-interop", ANGULAR_INTEROP],
  ["@angular/common/http", ANGULAR_HTTP],
  ["rxjs", RXJS],
  ["rxjs/operators", `export * from "rxjs";`],
  ["react", REACT],
  ["vue", VUE],
  ["pinia", PINIA],
  ["svelte/store", SVELTE_STORE],
]);
