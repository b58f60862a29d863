import { defineRead } from "../../backends/context.ts";
import { readProjectInfo } from "./read-info.ts";

export const getProjectInfo = defineRead({
  name: "get_project_info",
  run: async (_: undefined, context) => readProjectInfo(await context.assets()),
});
