import type { RunTestsReply, TestFailure } from "../../generated/sceneward/v1/tests_pb.ts";

export interface FailedTest {
  name: string;
  message: string;
  file?: string;
  line?: number;
  stackTrace: string;
}

export interface TestCounts extends Pick<RunTestsReply, "passed" | "failed" | "skipped" | "inconclusive" | "seconds"> {
  success: boolean;
  /** "no_tests": none matched, or all that did were skipped or inconclusive. "incomplete": the runner stopped early. */
  outcome: "passed" | "failed" | "no_tests" | "incomplete";
  total: number;

  failures: FailedTest[];
}

/** Mono's "in PATH:12", .NET's "in PATH:line 12", and Unity's own "(at PATH:12)". */
const framePlace = /(?: in |\(at )([^<\n][^\n]*?\.cs):(?:line )?(\d+)\)?\s*$/gm;

/** The innermost frame in the project's own code, or else in any source file. */
export function placeOf(stackTrace: string, root: string): { file?: string; line?: number } {
  const prefix = `${root.replaceAll("\\", "/")}/`;
  const places = [...stackTrace.matchAll(framePlace)].map(([, path = "", line]) => {
    const file = path.replaceAll("\\", "/").replace(/^\.\//, "");
    return { file: file.startsWith(prefix) ? file.slice(prefix.length) : file, line: Number(line) };
  });
  return places.find(({ file }) => /^(Assets|Packages)\//.test(file)) ?? places[0] ?? {};
}

function outcomeOf({ passed, failures, interruption }: RunTestsReply): TestCounts["outcome"] {
  if (interruption !== "") return "incomplete";
  if (failures.length > 0) return "failed";
  return passed > 0 ? "passed" : "no_tests";
}

export function readTestCounts(reply: RunTestsReply, root: string): TestCounts {
  const { passed, failed, skipped, inconclusive } = reply;
  const outcome = outcomeOf(reply);
  const describe = ({ name, message, stackTrace }: TestFailure): FailedTest => ({
    name,
    message: message.trim(),
    ...placeOf(stackTrace, root),
    stackTrace: stackTrace.trim(),
  });
  return {
    success: outcome === "passed",
    outcome,
    total: passed + failed + skipped + inconclusive,
    passed,
    failed,
    skipped,
    inconclusive,
    seconds: Number(reply.seconds.toFixed(3)),
    failures: reply.failures.map(describe),
  };
}
