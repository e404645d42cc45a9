/** The same for all the spellings that Windows or macOS take for one path. */
export function foldPath(path: string): string {
  return path.normalize("NFC").toLowerCase();
}
