import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ScenewardError, systemCode } from "../common/errors.ts";

/** The project's own token, made when first needed and kept, so that clients still work after a restart. */
export function storedToken(folder: string): { token: string; file: string } {
  const file = join(folder, "http-token");
  const fresh = `${file}.${process.pid}`;
  writeFileSync(fresh, randomBytes(32).toString("hex"), { mode: 0o600 });
  try {
    // A link fails if the name is taken, so two servers that start at once agree.
    linkSync(fresh, file);
  } catch (error) {
    // Some file systems have no links.
    if (systemCode(error) !== "EEXIST") writeFileSync(file, readFileSync(fresh), { mode: 0o600, flag: "wx" });
  } finally {
    rmSync(fresh);
  }
  const token = readFileSync(file, "utf8").trim();
  if (token === "")
    throw new ScenewardError("STORE_FAILED", `${file} is empty.`, { next: "Delete it; a new token is then made." });
  return { token, file };
}

export function carriesToken(authorization: string | undefined, token: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(/^Bearer +(.+)$/i.exec(authorization ?? "")?.[1] ?? ""), digest(token));
}
