import { inflateSync } from "node:zlib";
import { hasCode } from "../../../common/errors.ts";
import { check, Skipped } from "../check.ts";
import type { Probe } from "../probe.ts";
import type { Scratch } from "../scratch.ts";
import { hasPackage } from "../scratch-scripts.ts";
import type { ResultOf } from "../tool-caller.ts";

type View = "camera" | "game";

const solidColor = 2;
const strong = 128;

async function shoot(scratch: Scratch, view: View): Promise<ResultOf<"screenshot">> {
  try {
    return await scratch.call("screenshot", { view, maxSize: 64 });
  } catch (error) {
    // The view is hidden, or the Editor draws nothing.
    if (hasCode(error, "UNSUPPORTED")) throw new Skipped(error.message);
    throw error;
  }
}

/** The top left pixel of a PNG with 8 bits a channel. It has no neighbours, so every filter leaves it as it is. */
function firstPixel(png: Buffer): number[] {
  if (png.toString("latin1", 1, 4) !== "PNG") throw new Skipped("The Editor gave no PNG to look at.");
  const compressed: Buffer[] = [];
  for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12) {
    const isData = png.toString("latin1", at + 4, at + 8) === "IDAT";
    if (isData) compressed.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  return [...inflateSync(Buffer.concat(compressed)).subarray(1, 4)];
}

/** A wall covers the lower half of the view, so only an upright picture has the background at its top. */
function buildWall(scratch: Scratch): Promise<string> {
  return scratch.make("Wall", {
    primitive: "Cube",
    parent: "Main Camera",
    position: [0, -50, 2],
    scale: [200, 100, 1],
  });
}

export function pictureProbe(name: string, view: View, subject: string): Probe {
  return {
    name,
    belief: `${subject} is upright and fresh, and has its colours.`,
    tools: ["screenshot"],
    async run(scratch) {
      if (await hasPackage(scratch, "com.unity.render-pipelines.high-definition"))
        throw new Skipped("HDRP takes a camera's background from elsewhere.");
      await scratch.needs(buildWall, "a wall to look at");
      for (const colour of [
        [0, 0, 1],
        [1, 0, 0],
      ]) {
        const properties = { m_ClearFlags: solidColor, m_BackGroundColor: [...colour, 1] };
        await scratch.edit("set_properties", { target: "Main Camera", component: "Camera", properties });
        const pixel = firstPixel(Buffer.from((await shoot(scratch, view)).data, "base64"));
        const channels = pixel.map((channel) => (channel < strong ? 0 : 1));
        check("The red, green and blue of its top left corner", channels, colour);
      }
    },
  };
}

export const pictureProbes: Probe[] = [
  {
    name: "screenshot",
    belief: "A camera's picture is taken and scaled.",
    tools: ["screenshot"],
    async run(scratch) {
      const { width, height, data } = await shoot(scratch, "camera");
      check("Its longer side", Math.max(width, height), 64);
      check("It has data", data.length > 0, true);
    },
  },
  pictureProbe("camera-picture", "camera", "A camera's picture"),
  pictureProbe("game-view-picture", "game", "The Game view's picture"),
];
