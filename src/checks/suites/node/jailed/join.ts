// Works out what this process is, and takes part in it if it belongs to the runner.
import { isMainThread } from "node:worker_threads";
import { joinJest } from "./jest.js";
import { joinUnknownRunner } from "./junit.js";
import { watchLoading } from "./loading.js";
import { joinMocha } from "./mocha.js";
import { joinNodeTest } from "./node-test.js";
import { SERVICES_FILE } from "./protocol.js";
import { startServices } from "./services.js";
import { plan } from "./session.js";
import { joinVitest } from "./vitest.js";
import { joinVitestWorker } from "./vitest-worker.js";

const script = (process.argv[1] ?? "").replaceAll("\\", "/");

if (script.endsWith(SERVICES_FILE)) void startServices();
else if (plan.runner === "vitest") {
  watchLoading();
  if (isMainThread && /\/vitest(\.mjs|\/dist\/cli\.js)?$/.test(script)) joinVitest();
  else joinVitestWorker();
} else if (isMainThread) {
  watchLoading();
  ({ jest: joinJest, mocha: joinMocha, "node:test": joinNodeTest, junit: joinUnknownRunner })[
    plan.runner
  ]();
}
