const full = "The disk is full. Ask the user to free some disk space, then call again.";
const forbidden = "Ask the user to check the file out, to close what holds it, or to repair its permissions.";
const tooManyOpen = "Too many files are open. Ask the user to close some programs or raise that limit (ulimit -n).";
const gone = "Another program has moved or deleted that path meanwhile. Look at it again, then repeat the call.";
const wrongKind = "A file stands where a folder is needed, or the reverse. Use another path, or move that one away.";
const failing = "The drive failed or is disconnected. Ask the user to check it, and that it has free disk space.";
const unreachable = "The network drive can't be reached. Ask the user to connect it again.";

const byCode: Record<string, string> = {
  ENOSPC: full,
  EDQUOT: "The user's disk quota is used up. Ask them to free some disk space or have it raised.",
  EFBIG: "The file is larger than this drive or process allows. Write less, or use a drive with more disk space.",
  EROFS: "The drive is mounted read-only. Ask the user to make it writable, or to work on a copy.",
  EACCES: forbidden,
  EPERM: forbidden,
  EBUSY: "Another program has the file open. Ask the user to close it, then call again.",
  EXDEV: "The two paths are on different drives. Ask the user to move it, with its .meta, by hand.",
  ENOTEMPTY:
    "The folder holds a file that is new, or whose name is not valid UTF-8. Ask the user to rename or remove that file.",
  EEXIST: "Something else is at that path now. Look at it, then use another path or move it away.",
  ENOENT: gone,
  ENOTDIR: wrongKind,
  EISDIR: wrongKind,
  ENAMETOOLONG: "The path is too long for this system. Use shorter names or fewer folders.",
  ELOOP: "Links on that path lead in a circle. Ask the user to repair them.",
  EMFILE: tooManyOpen,
  ENFILE: tooManyOpen,
  EIO: failing,
  ESTALE: unreachable,
  EHOSTDOWN: unreachable,
};

/** libsql and node:sqlite give SQLite's errors different codes, but the same words. */
const bySqliteMessage: [RegExp, string][] = [
  [/database or disk is full/, full],
  [/disk I\/O error/, failing],
  [/database is locked/, "Another program holds the store. Call again, or ask the user to close that program."],
  [/readonly database|unable to open database/, "Ask the user to repair the permissions of the store's folder."],
];

/** What to do about an error of the file system or of SQLite. Undefined for any other. */
export function diskAdvice(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  if ("syscall" in error && "code" in error) return byCode[String(error.code)];
  return bySqliteMessage.find(([words]) => words.test(error.message))?.[1];
}
