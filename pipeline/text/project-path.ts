/** A path as an MSBuild file writes it: with backslashes, and with `%28` for a bracket or `%20` for a space. */
export function projectPath(written: string): string {
  return written
    .trim()
    .replace(/%([2-7][\da-f])/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replaceAll("\\", "/")
    .normalize("NFC");
}
