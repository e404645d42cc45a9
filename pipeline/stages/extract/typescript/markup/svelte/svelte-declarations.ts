export const RUNES = `
declare const $state: { <T = any>(value?: T): T; raw<T = any>(value?: T): T; snapshot<T>(value: T): T };
declare const $derived: { <T>(value: T): T; by<T>(get: () => T): T };
`;

export const SVELTE_STORE = `
export interface Readable<T> { subscribe(next: (value: T) => void): () => void }
export interface Writable<T> extends Readable<T> { set(value: T): void; update(change: (value: T) => T): void }
export declare function writable<T = any>(value?: T, start?: any): Writable<T>;
export declare function readable<T = any>(value?: T, start?: any): Readable<T>;
export declare function get<T>(store: Readable<T>): T;
`;
