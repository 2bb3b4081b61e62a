import { vi } from "vitest";
import { findProgram } from "./browser.js";
import { start } from "./cli.js";
import { scratchFolder } from "./folders.js";
import { freePort } from "./ports.js";

export const redisPath = findProgram("redis-server", "valkey-server");

export async function startRedis() {
  const port = await freePort();
  const flags = ["--port", String(port), "--bind", "127.0.0.1", "--save", ""];
  const cwd = scratchFolder();
  let server;
  async function boot() {
    server = start(redisPath, flags, { cwd });
    await vi.waitUntil(() => server.output.stdout.includes("Ready to accept"), 60_000);
  }
  const stop = () => (server.child.kill("SIGKILL"), server.finished);
  await boot();
  return {
    url: `redis://127.0.0.1:${port}`,
    freeze: () => server.child.kill("SIGSTOP"),
    stop,
    /** The server comes back with what the last SAVE held, or empty. */
    restart: () => stop().then(boot),
  };
}
