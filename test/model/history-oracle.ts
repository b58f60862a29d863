import { factsOf, pathsNamed } from "./oracle.ts";
import { differing, folder, isWithin } from "./state.ts";

/**
 * A state as one map, from each path and each fact of an object in the Editor to what is so of it. Of the permissions,
 * git keeps only whether a file is executable, so where it `usesGit` the others are nobody's to answer for.
 */
export function entriesOf({ files, modes, memory }, usesGit) {
  const modeOf = (path) => (usesGit ? files.get(path) !== folder && modes.get(path) & 0o100 : modes.get(path));
  const entries = [...files].map(([path, content]) => [path, `${modeOf(path) || ""} ${content}`]);
  return new Map([...entries, ...factsOf(memory.objects)]);
}

const isPath = (key) => key.includes("/");
const isFolder = (value) => value?.endsWith(folder);

/**
 * Judges one revert among others. The operation took the project from `before` to `after`, and `pending` holds the keys
 * that it changed and that no revert has taken back. `leftEarlier` is what its own earlier reverts put
 * anywhere. This revert found `found`, and left `left`.
 */
export function judgeAmongOthers({ before, after, pending, paths, edits, leftEarlier }, found, left, report) {
  const entries = report.notReverted.map(({ what, why }) => {
    const facts = edits.flatMap(({ named, facts }) => (named.test(what) ? facts : []));
    const { covers, paths: named } = pathsNamed(what);
    const means = (key) => (isPath(key) ? covers(key) : facts.includes(key) || facts.includes(key.split(" ")[0]));
    const isOwn = facts.length > 0 || named.some((path) => paths.some((own) => isWithin(path, own)));
    return { what, why, means, isOwn };
  });
  const isNamed = (key) => entries.some(({ means }) => means(key));
  // What is reverted only in part may stay as the operation had it half way.
  const isHalfWay = (key) => isNamed(key) && paths.some((path) => isWithin(key, path));
  const changed = differing(found, left);
  const isOwn = (key) => [after.get(key), leftEarlier?.get(key)].includes(found.get(key));
  const lost = changed.filter((key) => found.has(key) && !isOwn(key) && !isFolder(found.get(key)));
  // A file can come back only with the folders that it is in.
  const wrong = changed.filter(
    (key) => left.get(key) !== before.get(key) && !isHalfWay(key) && !(isFolder(left.get(key)) && before.has(key)),
  );
  // A move answers for where a file is. It can't bring back one that somebody has since rewritten or removed.
  function wasTakenAfterMove(key) {
    const content = before.get(isFolder(before.get(key)) ? `${key}.meta` : key);
    return isPath(key) && [...after.values()].includes(content) && ![...found.values()].includes(content);
  }
  const unnamed = [...pending].filter(
    (key) => left.get(key) !== before.get(key) && !isNamed(key) && !wasTakenAfterMove(key),
  );
  const isUndisturbed = differing(found, after).length === 0;
  return [
    ...lost.map((key) => `somebody else's ${key} is lost`),
    ...wrong.map((key) => `${key} was changed to what it was not before`),
    ...unnamed.map((key) => `not named: ${key}`),
    ...entries.filter(({ isOwn }) => !isOwn).map(({ what, why }) => `named, but not its own: ${what} (${why})`),
    ...(isUndisturbed && !report.complete ? ["left something for no reason"] : []),
    ...(report.complete === (entries.length === 0) ? [] : ["complete contradicts the list"]),
  ];
}
