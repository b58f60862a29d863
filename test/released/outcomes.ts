import { expect, test } from "vitest";
import { shapeBreaks } from "./compatibility.ts";

/** One test for each recorded call: it ends as it did, with the same error code, and its answer has the recorded shape. */
export function testOutcomes(released, present) {
  test.for(Object.keys(released))("%s", (name) => {
    const { shape, ...end } = released[name];
    expect(present[name], present[name]?.message).toMatchObject(end);
    expect(shapeBreaks(shape, present[name].shape, "answer")).toEqual([]);
  });
}
