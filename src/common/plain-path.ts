/** A folder's path in the one spelling that all systems and programs can be compared in, letter case aside. */
export function plainPath(path: string): string {
  return path.replaceAll("\\", "/").replace(/\/+$/, "").normalize("NFC");
}
