import type { FileRole, Language } from "../../schemas/vocabulary.ts";

const VENDORED_PATHS = [
  /(^|\/)wwwroot\/(lib|libs|vendors?)\//i,
  /^(vendor|third[_-]party|3rdparty)\//,
  // Restored NuGet packages of a packages.config project.
  /(^|\/)packages\/[^/]+\.\d+\.\d+[^/]*\//i,
];

// Deeper in a tree, `vendor` is as often a word of the business, so it counts only for plain scripts among assets.
const VENDORED_SCRIPT_PATHS = [
  /(^|\/)(assets|static|public|content|wwwroot)\/(.+\/)?(vendors?|third[_-]?party|libs?)\//i,
  /(^|\/)(js|scripts)\/(vendors?|third[_-]?party)\//i,
  /(^|\/)[a-z][\w.-]*-\d+\.\d+\.\d+(\.[a-z]+)*\.js$/i,
  /(^|\/)(jquery|jquery-ui|jquery\.(validate|unobtrusive)[\w.-]*|modernizr)\.js$/i,
];

const MINIFIED_PATH = /[.-]min\.[cm]?js$/i;

const GENERATED_PATHS = [
  /\.(g|g\.i|designer|generated)\.cs$/i,
  /\.(generated|gen)\.[cm]?[jt]sx?$/,
  /(^|\/)(__generated__|generated|Service References|Web References|Connected Services)\//i,
];
const GENERATED_MARK =
  /<auto-?generated|@generated\b|\bgenerated\b.{0,120}\bdo not (edit|modify)|\b(file|code|class) (was|is) (auto[- ]?|automatically )generated/i;

const TEST_FILE =
  /[.-](test|spec|e2e|cy)\.[cm]?[jt]sx?$|(^|\/)(setupTests|test-setup|(jest|vitest)\.setup)\.[cm]?[jt]sx?$/;
const FOREIGN_TEST_FILE = /(^|\/)(test_[^/]+|conftest)\.py$|_(test|spec)\.(py|go|rb|exs|dart)$/;
const CERTAIN_TEST_FOLDER =
  /^(__(tests|mocks|fixtures)__|cypress|e2e|.+\.\w*Tests?|(Unit|Integration|Functional)Tests?)$/;
const LIKELY_TEST_FOLDER = /^(tests?|spec|.+[-_.](tests?|e2e))$/i;
/** Below one of these, a folder named `tests` is a feature or a URL segment. */
const FEATURE_FOLDER = /^(app|pages|routes|views|controllers|features|areas)$/i;

const HEADER_LENGTH = 1000;
const MINIFIED_LINE_LENGTH = 500;

/** The roles that need no look at the text, so that such files are never opened. */
export function roleByPath(path: string): "vendored" | "minified" | undefined {
  if (VENDORED_PATHS.some((pattern) => pattern.test(path))) return "vendored";
  if (/\.js$/i.test(path) && VENDORED_SCRIPT_PATHS.some((pattern) => pattern.test(path))) return "vendored";
  return MINIFIED_PATH.test(path) ? "minified" : undefined;
}

export function roleByText(path: string, language: Language, text: string): FileRole {
  const header = leadingComments(text);
  if (language === "javascript" && isMinified(text)) return "minified";
  if (language === "javascript" && isLibraryBanner(header)) return "vendored";
  if (isTestPath(path)) return "test";
  return GENERATED_PATHS.some((pattern) => pattern.test(path)) || GENERATED_MARK.test(header) ? "generated" : "source";
}

function isTestPath(path: string): boolean {
  if (TEST_FILE.test(path) || FOREIGN_TEST_FILE.test(path)) return true;
  let insideFeature = false;
  for (const folder of path.split("/").slice(0, -1)) {
    if (CERTAIN_TEST_FOLDER.test(folder) || (!insideFeature && LIKELY_TEST_FOLDER.test(folder))) return true;
    insideFeature ||= FEATURE_FOLDER.test(folder);
  }
  return false;
}

/** Only comments above the code count: a generator's own source holds the mark in a string. */
function leadingComments(text: string): string {
  return /^(?:\s+|(?:\/\/|--|#pragma|#nullable).*|\/\*[^]*?(?:\*\/|$))*/.exec(text.slice(0, HEADER_LENGTH))?.[0] ?? "";
}

/** Distributed builds open with a kept comment that gives a version and a licence. */
function isLibraryBanner(header: string): boolean {
  return (
    /\/\*!|@license\b/.test(header) && /\bv?\d+\.\d+\.\d+/.test(header) && /licen[sc]e|\(c\)|copyright/i.test(header)
  );
}

function isMinified(text: string): boolean {
  if (text.length < 4 * MINIFIED_LINE_LENGTH) return false;
  let lines = 1;
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) lines++;
  return text.length / lines > MINIFIED_LINE_LENGTH;
}
