import { vi } from "vitest";
import { findProgram } from "./browser.js";
import { start } from "./cli.js";
import { freePort } from "./ports.js";

export const redisPath = findProgram("redis-server", "valkey-server");

export async function startRedis() {
  const port = await freePort();
  const server = start(redisPath, ["--port", String(port), "--bind", "127.0.0.1", "--save", ""]);
  await vi.waitUntil(() => server.output.stdout.includes("Ready to accept"), 60_000);
  return {
    url: `redis://127.0.0.1:${port}`,
    freeze: () => server.child.kill("SIGSTOP"),
    stop: () => (server.child.kill("SIGKILL"), server.finished),
  };
}
