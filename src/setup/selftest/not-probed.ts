import type { SelfTestReport } from "./report.ts";

/** A report that listed only its probes would pass for more than it is. */
export const notProbed: SelfTestReport["notProbed"] = [
  { what: "Builds, build profiles and package changes", why: "they take minutes and change the project" },
  { what: "A refresh or a build from inside a snippet", why: "that can crash Unity 6.0" },
  { what: "Safe Mode, and the files that a quit leaves", why: "Unity would have to be restarted" },
  { what: "Ticks while Unity is minimised or long idle", why: "that takes ten minutes and a person" },
  { what: "Twenty reloads in a row, and one with a handler that throws", why: "that is slow and can hang Unity" },
  { what: "Components that conflict, and the script updater", why: "Unity may open a dialog" },
  { what: "Writing the project's settings", why: "the self-test writes only to its scratch folder" },
  { what: "Ids of a model's objects, and of 20,000 objects", why: "the scratch scene has neither" },
  { what: "Unity Search past 2,999 hits", why: "that needs as many assets" },
  { what: "Replacing the endpoint file while it is being read", why: "that moment can't be brought about" },
  { what: "Other preferences, graphics APIs and render pipelines", why: "it tests the ones that are in use" },
];
