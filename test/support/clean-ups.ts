const due = [];

/** For a shared helper. Its module is loaded once for many files, so a hook of its own would serve only the first. */
export function afterThisFile(cleanUp) {
  due.push(cleanUp);
}

export function runCleanUps() {
  return Promise.all(due.splice(0).map((cleanUp) => cleanUp()));
}
