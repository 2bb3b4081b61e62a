import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { gradebox: fileURLToPath(new URL("src/index.ts", import.meta.url)) } },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/fixtures/**"],
    globalSetup: "test/support/build.ts",
    // Generous, so that a busy machine slows the tests but does not fail them.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    maxWorkers: 2,
    // For the tests that open an isolate in their own process.
    execArgv: ["--no-node-snapshot"],
  },
});
