/** Normalizes slashes and Unicode in an absolute path, so that two programs' paths compare equal. Letter case stays. */
export function plainPath(path: string): string {
  return path.replaceAll("\\", "/").replace(/\/+$/, "").normalize("NFC");
}
