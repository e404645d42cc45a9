import type { z } from "zod";

const TIMEOUT_MS = 30_000;
const PAGE_SIZE = 100;

/** `refused` is a lack of permission, and `passing` is worth another try. */
type Failure = "refused" | "passing" | "failed";

export class ApiError extends Error {
  readonly failure: Failure;

  constructor(message: string, failure: Failure) {
    super(message);
    this.name = "ApiError";
    this.failure = failure;
  }
}

export interface Api {
  readonly send: (method: string, url: string, body: object) => Promise<void>;
  /** A GET, or with `body` a POST. */
  readonly read: <T>(url: string, shape: z.ZodType<T>, body?: object) => Promise<T>;
  readonly readPages: <T>(url: string, shape: z.ZodType<T[]>) => Promise<T[]>;
}

export function connectApi(token: string): Api {
  const request = async (method: string, url: string, body?: object): Promise<Response> => {
    const what = `${method} ${new URL(url).pathname}`;
    const response = await fetch(url, {
      method,
      headers: {
        authorization: `Bearer ${token}`,
        accept: "application/json",
        "content-type": "application/json",
        "user-agent": "throughline",
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => {
      throw new ApiError(`${what} got no answer`, "passing");
    });
    if (response.ok) return response;
    await response.body?.cancel();
    throw new ApiError(`${what} answered ${response.status}`, failureOf(response));
  };
  return {
    send: async (method, url, body) => (await request(method, url, body)).body?.cancel(),
    read: async (url, shape, body) => parse(await request(body ? "POST" : "GET", url, body), shape),
    readPages: async <T>(url: string, shape: z.ZodType<T[]>) => {
      const items: T[] = [];
      for (let page = 1; ; page++) {
        // The address is our own rather than the link's, so the token goes nowhere else.
        const address = new URL(url);
        address.searchParams.set("per_page", String(PAGE_SIZE));
        address.searchParams.set("page", String(page));
        const response = await request("GET", address.href);
        items.push(...(await parse(response, shape)));
        if (!response.headers.get("link")?.includes('rel="next"')) return items;
      }
    },
  };
}

function failureOf({ status, headers }: Response): Failure {
  // GitHub also answers 403 when a rate limit is reached.
  const limited = status === 429 || headers.has("retry-after") || headers.get("x-ratelimit-remaining") === "0";
  if (limited || status >= 500) return "passing";
  return status === 403 ? "refused" : "failed";
}

async function parse<T>(response: Response, shape: z.ZodType<T>): Promise<T> {
  const result = shape.safeParse(await response.json().catch(() => undefined));
  if (result.success) return result.data;
  throw new ApiError(`${new URL(response.url).pathname} gave an answer of an unknown form`, "failed");
}
