import { afterAll, onTestFinished } from "vitest";

const end = (thing) => (thing.kill ? thing.kill() : thing.close());

/** An Editor, a server or a proxy that is ended with the test. */
export async function own(starting) {
  const thing = await starting;
  onTestFinished(() => end(thing));
  return thing;
}

/** Like `own`, for what the tests of a file or a group share. */
export function sharing() {
  const things = [];
  afterAll(() => Promise.all(things.map(end)));
  return async (starting) => {
    const thing = await starting;
    things.push(thing);
    return thing;
  };
}
