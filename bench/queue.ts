import { spawn, type ChildProcess } from "node:child_process";
import { distPath } from "../src/base/installation.js";
import { freePort } from "../test/support/ports.js";
import { generateClass, writeClass } from "./classes.js";
import { measureGradebox, scratchFolder, type Figure } from "./measure.js";

/** Two workers of one core each, against the local pool of two. Redis shares those cores. */
export async function benchQueue(): Promise<Figure[]> {
  const children: ChildProcess[] = [];
  const startUntil = (ready: string, command: string, ...args: string[]): Promise<void> =>
    new Promise((resolve, reject) => {
      const child = spawn(command, args).on("error", reject);
      children.push(child);
      for (const stream of [child.stdout, child.stderr])
        stream.on("data", (text) => String(text).includes(ready) && resolve());
    });
  const source = writeClass(generateClass("critters", 60));
  const play = (...flags: string[]): ReturnType<typeof measureGradebox> =>
    measureGradebox([
      "tournament",
      "critters",
      source,
      "--games",
      "30",
      "--seed",
      "1",
      "--json",
      "--out",
      scratchFolder(),
      ...flags,
    ]);
  try {
    const port = String(await freePort());
    const url = `redis://127.0.0.1:${port}`;
    await startUntil(
      "Ready to accept",
      "redis-server",
      "--port",
      port,
      "--bind",
      "127.0.0.1",
      "--save",
      "",
    );
    for (let worker = 0; worker < 2; worker++) {
      await startUntil(
        "waiting for jobs",
        process.execPath,
        distPath("cli.js"),
        "worker",
        "--queue",
        url,
        "--jobs",
        "1",
      );
    }
    const local = await play("--jobs", "2");
    const queued = await play("--queue", url);
    if (queued.stdout !== local.stdout) throw new Error("The queue changed the standings.");
    const detail = `${queued.seconds.toFixed(1)} s against ${local.seconds.toFixed(1)} s`;
    return [
      {
        name: "Time that the queue adds to a tournament",
        value: 100 * (queued.seconds / local.seconds - 1),
        unit: "%",
        atMost: 15,
        detail,
      },
    ];
  } finally {
    for (const child of children) child.kill();
  }
}
