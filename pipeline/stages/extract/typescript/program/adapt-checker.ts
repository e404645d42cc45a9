/** Functions that only find or word type errors. With no package installed there are thousands, and we read none. */
const UNWANTED = [
  "errorNoModuleMemberSymbol",
  "reportNonexistentProperty",
  "getSpellingSuggestion",
  "checkPropertyNotUsedBeforeDeclaration",
  "checkDeprecatedSignature",
  "markLinkedReferences",
  "reportErrorsFromWidening",
  "reportImplicitAny",
  "onFailedToResolveSymbol",
  "onSuccessfullyResolvedSymbol",
];

/** Type instantiations that one expression may take, before and after its project has used up its own allowance. */
export const INSTANTIATIONS = { expression: 500_000, project: 10_000_000, afterwards: 2000 };

const SOLE_SIGNATURE = "const isSingleNonGenericCandidate = candidates.length === 1 && !candidates[0].typeParameters;";
const TOO_DEEP = "error2(currentNode, Diagnostics.Type_instantiation_is_excessively_deep_and_possibly_infinite);";
const IN_CYCLE = "resolutionResults[i] = false;";
const AS_WRITTEN =
  "fillMissingTypeArguments(map(typeArguments, getTypeFromTypeNode), candidate.typeParameters, getMinTypeArgumentCount(candidate.typeParameters), isInJSFile(candidate.declaration))";
const REST_INDEX = "return getIndexedAccessType(restType, getNumberLiteralType(index));";
const IS_SUBTYPE = "isTypeRelatedTo(source, target, strictSubtypeRelation)";
const MAY_DERIVE =
  "(!(getObjectFlags(getTargetType(source)) & 1 /* Class */) || !(getObjectFlags(getTargetType(target)) & 1 /* Class */) || isTypeDerivedFrom(source, target))";
const EDITS = new Map([
  ["const reportErrors2 = !isInferencePartiallyBlocked && !candidatesOutArray;", "const reportErrors2 = false;"],
  ["forEach(typeArguments, checkSourceElement);", ""],
  // Whatever its arguments are, a call can only mean its callee's sole signature.
  [SOLE_SIGNATURE, `${SOLE_SIGNATURE} if (isSingleNonGenericCandidate) return candidates[0];`],
  // The same for a generic one, whose type arguments are inferred but never tested.
  [
    "  typeArgumentTypes = checkTypeArguments(",
    `  typeArgumentTypes = candidates2.length === 1 ? ${AS_WRITTEN} : checkTypeArguments(`,
  ],
  ["if (getSignatureApplicabilityError(", "if (candidates2.length > 1 && getSignatureApplicabilityError("],
  // Inference asks only whether a parameter is never given out, which is rare in a class and dear to find out.
  [
    "getVariances(source.target));",
    "source.target.objectFlags & 1 /* Class */ ? emptyArray : getVariances(source.target));",
  ],
  // The cheap test first: a function that returns one of fifty classes would compare the members of every pair.
  [`${IS_SUBTYPE} && ${MAY_DERIVE}`, `${MAY_DERIVE} && ${IS_SUBTYPE}`],
  // Indexing a tuple would work out all the members that it has as an array.
  [
    REST_INDEX,
    `if (isTupleType(restType) && !(restType.target.combinedFlags & 14 /* NonRequired */)) return getTypeArguments(restType)[index]; ${REST_INDEX}`,
  ],
  // Of the stable order we need that of unions. Members are in the order of their declarations already.
  ["if (!stableTypeOrdering) {", "{"],
  // A count, unlike a clock, gives up at the same place on every machine. The value is then untyped.
  [
    "instantiationCount >= 5e6",
    `instantiationCount >= (totalInstantiationCount < ${INSTANTIATIONS.project} ? ${INSTANTIATIONS.expression} : ${INSTANTIATIONS.afterwards})`,
  ],
  // `tally` is given to the compiler as it loads.
  [TOO_DEEP, "tally.guesses++;"],
  [IN_CYCLE, `${IN_CYCLE} tally.guesses++;`],
]);

/** The compiler's source, with the changes that it has no options for. An edit whose place is gone is left out. */
export function adaptChecker(source: string): string {
  const places = [...EDITS.keys()].map((text) => text.replaceAll(/[.*|(){[\]]/g, String.raw`\$&`));
  const pattern = new RegExp([String.raw`function (?:${UNWANTED.join("|")})\([^)]*\) \{`, ...places].join("|"), "g");
  return source.replace(pattern, (found) => EDITS.get(found) ?? `${found} return;`);
}
