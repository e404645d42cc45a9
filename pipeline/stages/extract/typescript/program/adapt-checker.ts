/** Functions that only find or word type errors. With no package installed there are thousands, and we read none. */
const UNWANTED = [
  "errorNoModuleMemberSymbol",
  "reportNonexistentProperty",
  "getSpellingSuggestion",
  "checkPropertyNotUsedBeforeDeclaration",
  "checkDeprecatedSignature",
  "markLinkedReferences",
];

/** Type instantiations that one expression may take, before and after its project has used up its own allowance. */
const INSTANTIATIONS = { expression: 500_000, project: 10_000_000, afterwards: 2000 };

const SOLE_SIGNATURE = "const isSingleNonGenericCandidate = candidates.length === 1 && !candidates[0].typeParameters;";
const EDITS = new Map([
  ["const reportErrors2 = !isInferencePartiallyBlocked && !candidatesOutArray;", "const reportErrors2 = false;"],
  ["forEach(typeArguments, checkSourceElement);", ""],
  // Whatever its arguments are, a call can only mean its callee's sole signature.
  [SOLE_SIGNATURE, `${SOLE_SIGNATURE} if (isSingleNonGenericCandidate) return candidates[0];`],
  // A count, unlike a clock, gives up at the same place on every machine. The value is then untyped.
  [
    "instantiationCount >= 5e6",
    `instantiationCount >= (totalInstantiationCount < ${INSTANTIATIONS.project} ? ${INSTANTIATIONS.expression} : ${INSTANTIATIONS.afterwards})`,
  ],
]);

/** The compiler's source, with the changes that it has no options for. An edit whose place is gone is left out. */
export function adaptChecker(source: string): string {
  const places = [...EDITS.keys()].map((text) => text.replaceAll(/[.()[\]]/g, String.raw`\$&`));
  const pattern = new RegExp([String.raw`function (?:${UNWANTED.join("|")})\([^)]*\) \{`, ...places].join("|"), "g");
  return source.replace(pattern, (found) => EDITS.get(found) ?? `${found} return;`);
}
