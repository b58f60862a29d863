import { defineConfig } from "vitest/config";

/** These need no .NET, Mono or bundle, so `npm run test:unit` runs them with nothing to set up. */
const unitTests = "test/**/*.unit.test.ts";

// A stand-in's domains and the compiler's runs are too short for optimised code to pay off.
const quickStarts = {
  MONO_ENV_OPTIONS: "-O=-all,aot,gshared,intrins,float32",
  DOTNET_TieredPGO: "0",
  DOTNET_gcServer: "0",
};

// Loading src/ anew would cost each file a second or two, so a worker keeps it. The set-up file undoes a file's stubs.
const shared = { isolate: false, setupFiles: ["test/support/after-each-file.ts"] };

// Generous, since a stand-in Editor compiles with real Roslyn and a real one imports. No test asserts on speed.
const unitTimeoutMs = 60_000;
const integrationTimeoutMs = (process.env.UNITY_EDITOR ? 30 : 5) * 60_000;

export default defineConfig({
  test: {
    // One more than CI has cores, since many tests wait for an Editor's ticks.
    maxWorkers: 3,
    projects: [
      {
        test: { ...shared, name: "unit", include: [unitTests], testTimeout: unitTimeoutMs, hookTimeout: unitTimeoutMs },
      },
      {
        test: {
          ...shared,
          name: "integration",
          include: ["test/**/*.test.ts"],
          exclude: [unitTests],
          env: process.env.UNITY_EDITOR ? {} : quickStarts,
          globalSetup: ["test/support/global-setup.ts"],
          testTimeout: integrationTimeoutMs,
          hookTimeout: integrationTimeoutMs,
        },
      },
    ],
  },
});
