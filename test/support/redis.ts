import { once } from "node:events";
import { createServer } from "node:net";
import { vi } from "vitest";
import { findProgram } from "./browser.js";
import { start } from "./cli.js";

export const redisPath = findProgram("redis-server", "valkey-server");

/** A port on this machine that nothing listens on. */
export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function startRedis() {
  const port = await freePort();
  const server = start(redisPath, ["--port", String(port), "--bind", "127.0.0.1", "--save", ""]);
  await vi.waitUntil(() => server.output.stdout.includes("Ready to accept"), 60_000);
  return {
    url: `redis://127.0.0.1:${port}`,
    stop: () => (server.child.kill("SIGKILL"), server.finished),
  };
}
