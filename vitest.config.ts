import { defineConfig } from "vitest/config";

/** These need no .NET, Mono or bundle, so `npm run test:unit` runs them with nothing to set up. */
const unitTests = "test/**/*.unit.test.ts";
const setupFiles = ["test/support/after-each-file.ts"];

// Generous, since a stand-in Editor compiles with real Roslyn and a real one imports. No test asserts on speed.
const integrationTimeoutMs = (process.env.UNITY_EDITOR ? 30 : 5) * 60_000;

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: "unit", include: [unitTests], setupFiles, testTimeout: 20_000, hookTimeout: 20_000 } },
      {
        test: {
          name: "integration",
          include: ["test/**/*.test.ts"],
          exclude: [unitTests],
          globalSetup: ["test/support/global-setup.ts"],
          setupFiles,
          testTimeout: integrationTimeoutMs,
          hookTimeout: integrationTimeoutMs,
        },
      },
    ],
  },
});
