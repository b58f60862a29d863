export { guard } from "./guard.ts";
export { cleanUpLines, reportText } from "./report.ts";
export { cleanUpEarlierRun, runSelfTest } from "./run.ts";
export { usedTools } from "./tool-caller.ts";
