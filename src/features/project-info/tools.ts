import * as z from "zod";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import type * as commands from "./commands.ts";
import { projectInfoText } from "./text.ts";

const send = senderFor<typeof commands>();

const getProjectInfo = defineTool({
  name: "get_project_info",
  description: "Start here: Unity version, render pipeline, input, scenes, assemblies, packages, tags and layers.",
  hazard: "read",
  example: "",
  listed: "always",
  input: () => z.object({}),
  plan: () => send("get_project_info", undefined),
  text: projectInfoText,
});

export const projectInfo: Family = {
  tools: () => [getProjectInfo],
  commands: () => import("./commands.ts"),
};
