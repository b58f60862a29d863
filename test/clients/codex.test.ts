import { expect, test } from "vitest";
import { writeFiles } from "../support/project.ts";
import { calls, isChosen, setUpProject, startModel } from "./support.ts";

const namespace = "mcp__sceneward";
const featuresOff = [
  "apps",
  "plugins",
  "remote_plugin",
  "daemon_auto_start",
  "daemon_updates",
  "in_app_updates",
  "api_key_model_discovery",
  "enable_request_compression",
  "unbounded_connection_retries",
  "shell_snapshot",
];

test.runIf(isChosen("codex"))("Codex shows its model the tools and the skill, and makes its calls", async () => {
  const { root, home, toolNames, runClient } = await setUpProject("codex");
  const model = await startModel("/responses", (_request, turn) => {
    const call = calls[turn];
    const item = call
      ? {
          type: "function_call",
          call_id: `call-${turn}`,
          namespace,
          name: call.tool,
          arguments: JSON.stringify(call.args),
        }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: "Finished." }] };
    const response = { id: `response-${turn}` };
    return [
      { type: "response.created", response },
      { type: "response.output_item.done", item },
      { type: "response.completed", response },
    ];
  });
  const settings = `
model = "mock"
model_provider = "mock"
# By default a turn starts without the tools of a server that is slow to start, as on a busy machine.
mcp_optional_startup_grace_ms = 60000
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
${featuresOff.map((name) => `features.${name} = false`).join("\n")}
model_providers.mock = { name = "mock", base_url = "${model.url}/v1", wire_api = "responses" }
projects.${JSON.stringify(root)}.trust_level = "trusted"
`;
  writeFiles(home, { ".codex/config.toml": settings });

  expect(await runClient("codex", ["exec", "--skip-git-repo-check", "Look at the scene."])).toContain("Finished.");

  const [first] = model.requests;
  const listed = first.tools.find(({ name }) => name === namespace)?.tools ?? [];
  expect(listed.map(({ name }) => name).sort()).toEqual(toolNames);
  expect(JSON.stringify(first)).toContain("sceneward/SKILL.md");
  const answers = model.requests.at(-1).input.filter(({ type }) => type === "function_call_output");
  expect(answers.map(({ output }) => JSON.stringify(output))).toEqual(
    calls.map(({ answer }) => expect.stringContaining(answer)),
  );
});
