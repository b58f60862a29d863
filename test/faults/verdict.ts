/** The errors that say "nothing was changed" when the Editor is away or busy. Any other is a fault of its own. */
const notRunCodes = ["NOT_RUN", "EDITOR_DIED", "EDITOR_STARTING", "EDITOR_BLOCKED", "LINK_REFUSED", "DENIED"];

/**
 * Holds what the callers were told to what the Editor recorded. Each list names the changes that break one promise.
 * `outages` are the times from each kill of the Editor until the next was ready.
 */
export function judge(reports, created, outages) {
  const times = new Map();
  for (const name of created) times.set(name, (times.get(name) ?? 0) + 1);
  const those = (holds) => reports.filter(holds).map(({ name, code, text }) => `${name}: ${code} ${text}`);
  const metOutage = ({ from, to }) => outages.some((outage) => from <= outage.to && outage.from <= to);
  const known = ["RAN", "OUTCOME_UNKNOWN", "HUNG", ...notRunCodes];
  const asked = new Set(reports.map(({ name }) => name));
  return {
    runTwice: [...times].filter(([, count]) => count > 1).map(([name]) => name),
    neverAskedFor: [...times.keys()].filter((name) => !asked.has(name)),
    wronglyReportedRan: those(({ name, code }) => code === "RAN" && !times.has(name)),
    wronglyReportedNotRun: those(({ name, code }) => notRunCodes.includes(code) && times.has(name)),
    anotherCallsReply: those(({ name, code, text }) => code === "RAN" && !text.includes(`"${name}"`)),
    hung: those(({ code }) => code === "HUNG"),
    unknownWithoutDeath: those((report) => report.code === "OUTCOME_UNKNOWN" && !metOutage(report)),
    otherErrors: those(({ code }) => !known.includes(code)),
  };
}

export function saysNotRun(code) {
  return notRunCodes.includes(code);
}
