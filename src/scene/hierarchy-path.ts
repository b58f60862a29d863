/*
 * A hierarchy path is the names from a root down, joined by "/", with or without a leading "/". Names may hold
 * slashes themselves, so a path is never split: it names the objects whose own joined path equals it. If there are
 * none and it has no leading "/", it names those whose path ends in "/" and it, so a unique name is enough.
 * The Unity package follows the same rule.
 */

export function matchHierarchyPath<T>(wanted: string, objects: readonly T[], pathOf: (object: T) => string): T[] {
  const rooted = wanted.startsWith("/");
  const exact = objects.filter((object) => {
    const path = pathOf(object);
    return path === wanted || (rooted && path === wanted.slice(1));
  });
  return exact.length > 0 || rooted ? exact : objects.filter((object) => pathOf(object).endsWith(`/${wanted}`));
}
