import { expect, test } from "vitest";
import { writeFiles } from "../support/project.ts";
import { calls, isChosen, setUpProject, startModel } from "./support.ts";

const prefix = "mcp_sceneward_";

test.runIf(isChosen("gemini"))("Gemini CLI shows its model the tools and the skill, and makes its calls", async () => {
  const { root, home, toolNames, runClient } = await setUpProject("gemini");
  const model = await startModel(":streamGenerateContent", (_request, turn) => {
    const call = calls[turn];
    // Gemini CLI adds this argument to every schema, and passes it on.
    const part = call
      ? { functionCall: { name: prefix + call.tool, args: { ...call.args, wait_for_previous: true } } }
      : { text: "Finished." };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  });
  const settings = {
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    security: { auth: { selectedType: "gemini-api-key" } },
  };
  writeFiles(home, {
    ".gemini/settings.json": JSON.stringify(settings),
    ".gemini/trustedFolders.json": JSON.stringify({ [root]: "TRUST_FOLDER" }),
  });

  const args = ["--model", "gemini-2.5-flash", "--approval-mode", "yolo", "--prompt", "Look at the scene."];
  const env = { GOOGLE_GEMINI_BASE_URL: model.url, GEMINI_API_KEY: "for-the-mock" };
  expect(await runClient("gemini", args, env)).toContain("Finished.");

  const [first] = model.requests;
  const declared = first.tools.flatMap(({ functionDeclarations }) => functionDeclarations.map(({ name }) => name));
  expect(declared.filter((name) => name.startsWith(prefix)).sort()).toEqual(toolNames.map((name) => prefix + name));
  expect(JSON.stringify(first)).toContain("skills/sceneward/SKILL.md");
  const answers = model.requests
    .at(-1)
    .contents.flatMap(({ parts }) => parts.flatMap((part) => part.functionResponse ?? []));
  expect(answers.map(({ response }) => JSON.stringify(response))).toEqual(
    calls.map(({ answer }) => expect.stringContaining(answer)),
  );
});
