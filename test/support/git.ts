import { execFileSync } from "node:child_process";

/** Runs Git for a test's own set-up, with none of the machine's configuration. */
export function git(folder: string, ...args: string[]): string {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "init.defaultBranch=main"];
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync("git", [...identity, ...args], { cwd: folder, env, encoding: "utf8", stdio: "pipe" }).trim();
}

/** Commits every file but Sceneward's and Unity's own, making the repository if need be. Returns the commit's id. */
export function commitAll(folder: string, message = "Change"): string {
  git(folder, "init", "--quiet");
  git(folder, "add", "--all", "--", ".", ":(glob,exclude)**/Library/**", ":(glob,exclude)**/UserSettings/**");
  git(folder, "commit", "--quiet", "--allow-empty", "--message", message);
  return git(folder, "rev-parse", "HEAD");
}
