import type { DocumentTable } from "./document-table.ts";
import { asText } from "./event-calls.ts";
import type { EventCall } from "./file-facts.ts";

const clipHeader = "--- !u!74 ";
const functionKey = " functionName: ";

/** The events of the clips in a file, or of a model's clips in its `.meta`. They name a method, and no class. */
export function findAnimationEvents(bytes: Buffer, { starts }: DocumentTable, inMeta: boolean): EventCall[] {
  if (inMeta) return eventsBetween(bytes, 0, bytes.length);
  // Only clips are searched, since nearly all bytes of a project lie in other documents.
  return starts.flatMap((start, index) =>
    bytes[start + 7] === 55 && bytes.toString("latin1", start, start + clipHeader.length) === clipHeader
      ? eventsBetween(bytes, start, starts[index + 1] ?? bytes.length)
      : [],
  );
}

function eventsBetween(bytes: Buffer, start: number, end: number): EventCall[] {
  const part = bytes.subarray(start, end);
  const events: EventCall[] = [];
  for (let at = part.indexOf(functionKey); at >= 0; at = part.indexOf(functionKey, at + 1)) {
    const offset = at + functionKey.length;
    const method = asText(/^[^\r\n]*/.exec(part.toString("latin1", offset, offset + 300))?.[0] ?? "");
    if (method) events.push({ offset: start + offset, method, kind: "animation" });
  }
  return events;
}
