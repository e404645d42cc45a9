import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { appendRecords } from "../../pipeline/state/append-records.ts";
import { readRecords } from "../../pipeline/state/read-records.ts";
import { folderOf } from "../support/folders.ts";

const Numbered = z.object({ format: z.literal(1), n: z.int() });
const APPEND = new URL("../../pipeline/state/append-records.ts", import.meta.url).href;

async function read(folder: string) {
  const numbers: number[] = [];
  const damaged = await readRecords(folder, { format: 1, schema: Numbered }, ({ n }) => numbers.push(n));
  return { numbers: numbers.toSorted((a, b) => a - b), damaged };
}

const upTo = (length: number) => Array.from({ length }, (_, n) => n);

test("writers that share a folder have a file each, and lose nothing", async () => {
  const folder = join(folderOf(), "not", "yet");
  const writers = upTo(3).map(() => appendRecords(async () => folder));
  await Promise.all(
    upTo(300).map(async (n) => {
      await new Promise((resolve) => setTimeout(resolve, n % 7));
      const record = { format: 1, n };
      expect(await writers[n % 3].append(record)).toBe(true);
    }),
  );
  expect(readdirSync(folder)).toHaveLength(3);
  expect(await read(folder)).toEqual({ numbers: upTo(300), damaged: 0 });
});

test("a torn line costs no other record, and a deleted folder is made again", async () => {
  const folder = join(folderOf(), "records");
  const { append } = appendRecords<z.infer<typeof Numbered>>(async () => folder);
  await append({ format: 1, n: 0 });
  appendFileSync(join(folder, readdirSync(folder)[0]), '{"format":1,"n');
  await append({ format: 1, n: 1 });
  expect(await read(folder)).toEqual({ numbers: [0, 1], damaged: 1 });

  rmSync(folder, { recursive: true });
  await append({ format: 1, n: 2 });
  expect(await read(folder)).toEqual({ numbers: [2], damaged: 0 });
});

test.runIf(existsSync("/dev/full"))(
  "a full disk warns once, and records are kept again when there is room",
  async () => {
    const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => stderr.mockRestore());
    const folder = folderOf();
    const { append } = appendRecords<z.infer<typeof Numbered>>(async () => folder);
    await append({ format: 1, n: 0 });
    const file = join(folder, readdirSync(folder)[0]);
    rmSync(file);
    symlinkSync("/dev/full", file);
    expect([await append({ format: 1, n: 1 }), await append({ format: 1, n: 2 })]).toEqual([false, false]);
    rmSync(file);
    expect(await append({ format: 1, n: 3 })).toBe(true);
    expect(await read(folder)).toEqual({ numbers: [3], damaged: 0 });
    expect(stderr.mock.calls).toEqual([[expect.stringMatching(/are being lost: ENOSPC/)]]);
  },
);

test.runIf(process.platform !== "win32")("a write that the system cuts short loses only its own record", async () => {
  const folder = folderOf();
  const script = `
    const { append } = (await import(process.argv[1])).appendRecords(async () => process.argv[2]);
    const lost = [];
    for (let n = 0; n < 40; n++) if (!(await append({ format: 1, n, padding: "x".repeat(70) }))) lost.push(n);
    console.log(JSON.stringify(lost));`;
  const node = [process.execPath, "--input-type=module", "-e", script, APPEND, folder];
  const child = spawnSync("sh", ["-c", 'ulimit -f 2 && exec "$@"', "sh", ...node], { encoding: "utf8" });
  const lost: number[] = JSON.parse(child.stdout);
  expect(lost.length).toBeGreaterThan(0);
  expect(lost.length).toBeLessThan(5);
  expect(await read(folder)).toEqual({ numbers: upTo(40).filter((n) => !lost.includes(n)), damaged: lost.length });
  expect(child.stderr.match(/are being lost: EFBIG/g)).toHaveLength(1);
});

test("the reader counts damaged lines, passes over other files, and refuses a newer format", async () => {
  const files = {
    "a.jsonl": '\uFEFF{"format":1,"n":0}\r\n\r\n\0\0\0\n{"format":1,"n":"x"}\nnull\n{"format":1,"n":1,"later":true}',
    "notes.txt": "not a record",
  };
  expect(await read(folderOf(files))).toEqual({ numbers: [0, 1], damaged: 3 });
  await expect(read(folderOf({ ...files, "b.jsonl": '{"format":2}\n' }))).rejects.toMatchObject({
    message: expect.stringContaining("b.jsonl has format 2"),
    fix: "Upgrade throughline.",
  });
});
