import { expect, test } from "vitest";
import { calls, isChosen, setUpProject } from "./support.ts";

test.runIf(isChosen("inspector"))(
  "MCP Inspector lists the tools, finds their schemas portable, and calls one",
  async () => {
    const { toolNames, runClient } = await setUpProject("claude-code");
    const inspect = async (...args) => {
      const entry = ["--cli", "--config", ".mcp.json", "--server", "sceneward"];
      return JSON.parse(await runClient("inspector", [...entry, ...args], { MCP_INSPECTOR_SECRET_STORE: "memory" }));
    };
    const { tools } = await inspect("--method", "tools/list", "--strict");
    expect(tools.map(({ name }) => name).sort()).toEqual(toolNames);

    const [{ tool, args, answer }] = calls;
    const call = ["--method", "tools/call", "--tool-name", tool, "--tool-args-json", JSON.stringify(args)];
    for (const era of ["legacy", "modern"])
      expect((await inspect(...call, "--protocol-era", era)).content[0].text).toContain(answer);
  },
);
