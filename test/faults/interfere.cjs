// Loaded into a real throughline process and its threads, to do to it what THROUGHLINE_TEST_FAULT describes.
// Each file operation is named by a line such as "rename out/.staging/snapshot out/snapshots/DIGEST".
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const nodePath = require("node:path");
const { isMainThread } = require("node:worker_threads");

const { holds = [], refuse, trace, crash } = JSON.parse(process.env.THROUGHLINE_TEST_FAULT);
const { appendFileSync, existsSync, readFileSync, readSync, writeSync } = fs;
const opened = new Map();
let isInside = false;
let refused = 0;

function before(name, targets) {
  if (isInside) return;
  const paths = targets.map((it) => opened.get(it) ?? it).filter((it) => typeof it === "string");
  const line = [name, ...paths.map((path) => nodePath.relative(".", path).replaceAll("\\", "/"))].join(" ");
  isInside = true;
  try {
    if (trace) appendFileSync(trace, `${line}\n`);
    for (const hold of holds) {
      if (!new RegExp(hold.at).test(line) || (hold.seen = (hold.seen ?? 0) + 1) !== (hold.nth ?? 1)) continue;
      writeSync(2, `held at ${line}\n`);
      if (!hold.goOn) waitForTest();
    }
    if (refuse && new RegExp(refuse.at).test(line) && refused++ < (refuse.times ?? Infinity)) {
      throw Object.assign(new Error(`${refuse.code}: refused, ${name}`), { code: refuse.code, syscall: name });
    }
  } finally {
    isInside = false;
  }
}

/** Until the test closes standard input. */
function waitForTest() {
  for (;;) {
    try {
      return readSync(0, Buffer.alloc(1));
    } catch (error) {
      if (error.code !== "EAGAIN") return 0;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

function watchFiles() {
  for (const name of ["rename", "copyFile", "writeFile", "readFile", "mkdir", "rm"]) {
    const real = fs.promises[name];
    fs.promises[name] = async (...args) => {
      const step = name === "writeFile" && args[2]?.flush ? "writeFlushed" : name;
      before(step, args.slice(0, name === "rename" || name === "copyFile" ? 2 : 1));
      return real(...args);
    };
  }
  for (const name of ["rename", "appendFile", "writeFile", "rm", "open"]) {
    const real = fs[`${name}Sync`];
    fs[`${name}Sync`] = (...args) => {
      if (name !== "open" || args[1] === "wx") before(name, args.slice(0, name === "rename" ? 2 : 1));
      const result = real(...args);
      if (name === "open") opened.set(result, args[0]);
      return result;
    };
  }
  const { open } = fs.promises;
  fs.promises.open = async (path, ...rest) => {
    const handle = await open(path, ...rest);
    const sync = handle.sync.bind(handle);
    handle.sync = async () => (before("flush", [path]), sync());
    return handle;
  };
  syncBuiltinESMExports();
}

/** A thread dies as it is about to hand over a result that holds `crash.on`, the first `crash.times` times. */
function crashOnResult() {
  const { TextEncoder } = globalThis;
  globalThis.TextEncoder = class extends TextEncoder {
    encode(text) {
      if (!text.includes(crash.on)) return super.encode(text);
      if (existsSync(crash.count) && readFileSync(crash.count).length >= crash.times) return super.encode(text);
      appendFileSync(crash.count, "x");
      if (crash.by === "exit") process.exit(1);
      for (const hoard = []; ;) hoard.push(Array.from({ length: 10_000 }).fill(0.5));
    }
  };
}

if (isMainThread) watchFiles();
else if (crash) crashOnResult();
