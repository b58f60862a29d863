import { shapeOf } from "./compatibility.ts";

/** `pin("TOOL: CASE", args)` makes a call through REST and notes its outcome under that name. The case may be left out. */
export function callRecorder(server) {
  const outcomes = {};
  function note(name, answer) {
    if (name in outcomes) throw new Error(`Two calls are named "${name}"`);
    const { status, error } = answer;
    outcomes[name] = { status, code: error?.code, message: error?.message, shape: shapeOf(answer) };
    return answer;
  }
  const pin = async (name, args) => note(name, await server.call(name.split(":")[0], args));
  return { outcomes, note, pin };
}
