import fc from "fast-check";

/** A fixed seed keeps CI steady. PROPERTY_SEED and PROPERTY_SCALE search further. */
export const runs = (count: number) => ({
  seed: Number(process.env.PROPERTY_SEED ?? 1),
  numRuns: count * Number(process.env.PROPERTY_SCALE ?? 1),
});

const ODD = [
  ..."\"'`\\{}[]()<>@#$*/-:;,.=|&!?%\n\t\0\uFEFF\uD83D".split(""),
  "/*",
  "*/",
  "${",
  "__proto__",
  "constructor",
  "😀",
];

/** Random text, the samples' own words in any order, and the samples with pieces cut, repeated or put in. */
export function textLike(...samples: string[]) {
  const word = fc.constantFrom(...new Set([...samples.flatMap((it) => it.match(/\w+|\s+|./gs) ?? []), ...ODD]));
  const edit = fc.tuple(fc.nat(9999), fc.nat(12), fc.nat(3), fc.oneof(word, fc.constant("")));
  const mutated = fc.tuple(fc.constantFrom(...samples), fc.array(edit, { maxLength: 6 })).map(([sample, edits]) =>
    edits.reduce((text, [place, length, times, added]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + text.slice(at, at + length).repeat(times) + added + text.slice(at + length);
    }, sample),
  );
  return fc.oneof(
    { weight: 1, arbitrary: fc.string({ unit: "binary" }) },
    { weight: 2, arbitrary: fc.array(word, { maxLength: 60, size: "max" }).map((words) => words.join("")) },
    { weight: 5, arbitrary: mutated },
    {
      weight: 1,
      arbitrary: fc.tuple(mutated, fc.nat(9999)).map(([text, end]) => text.slice(0, end % (text.length + 1))),
    },
  );
}

/** Random bytes, and the sample cut short or with bytes changed, most often in its header. */
export function bytesLike(sample: Uint8Array) {
  const place = fc.oneof(fc.nat(Math.min(63, sample.length - 1)), fc.nat(sample.length - 1));
  const changes = fc.array(fc.tuple(place, fc.oneof(fc.nat(255), fc.constantFrom(0, 255))), { minLength: 1 });
  return fc.oneof(
    fc.uint8Array({ maxLength: 64 }),
    place.map((end) => Uint8Array.from(sample.subarray(0, end))),
    changes.map((all) => all.reduce((bytes, [at, byte]) => bytes.fill(byte, at, at + 1), Uint8Array.from(sample))),
  );
}
