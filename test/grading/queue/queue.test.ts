import { once } from "node:events";
import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Redis } from "ioredis";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { cliPath, gradebox, projectRoot, start, startGradebox } from "../../support/cli.js";
import { bearThat, classOf } from "../../support/critters.js";
import { scratchFolder } from "../../support/folders.js";
import { freePort } from "../../support/ports.js";
import { redisPath, startRedis } from "../../support/redis.js";

const bidders = scratchFolder(
  Object.fromEntries(
    [2, 3, 4, 5, 6, 7, 8, 9].map((top) => [
      `s${top}/Bidder.ts`,
      `export const bid = () => 1 + Math.floor(Math.random() * ${top});`,
    ]),
  ),
);
const tournament = (...flags) => [
  "tournament",
  "test/fixtures/duel",
  bidders,
  "--games",
  "56",
  "--seed",
  "3",
  "--json",
  "--out",
  scratchFolder(),
  ...flags,
];

it("says within seconds that a server is not there, or does not answer, and keeps its password", async () => {
  const silent = createServer().listen(0, "127.0.0.1");
  await once(silent, "listening");
  for (const port of [await freePort(), silent.address().port]) {
    const { code, stderr } = await gradebox(
      tournament("--queue", `redis://:hunter2@127.0.0.1:${port}`),
    );
    expect([code, stderr]).toEqual([
      2,
      expect.stringContaining(`Cannot reach the queue at 127.0.0.1:${port}`),
    ]);
    expect(stderr).not.toContain("hunter2");
  }
  silent.close();
});

describe.skipIf(!redisPath)("through a queue", () => {
  let redis, client;
  const workers = [];
  beforeEach(async () => {
    redis = await startRedis();
    client = new Redis(redis.url).on("error", () => undefined);
  });
  afterEach(async () => {
    client.disconnect();
    for (const { child } of workers.splice(0)) child.kill("SIGKILL");
    await redis.stop();
  });

  async function startWorker(cli = cliPath) {
    const worker = start(process.execPath, [cli, "worker", "--queue", redis.url, "--jobs", "1"]);
    workers.push(worker);
    await vi.waitUntil(() => worker.output.stderr.includes("waiting for jobs"), 60_000);
    return worker;
  }

  it("a tournament gives the local standings, though a worker is killed midway", async () => {
    const [doomed] = await Promise.all([startWorker(), startWorker()]);
    const run = startGradebox(tournament("--queue", redis.url));
    await vi.waitUntil(() => /Game \d+ of/.test(run.output.stderr), {
      timeout: 100_000,
      interval: 5,
    });
    doomed.child.kill("SIGKILL");
    expect(run.output.stdout).toBe("");
    const local = await gradebox(tournament());
    expect(JSON.parse(local.stdout).standings).toHaveLength(8);
    expect(await run.finished).toMatchObject({ code: 0, stdout: local.stdout });
  });

  it("grade gives the local results, and waits for a worker that comes late", async () => {
    const source = classOf({
      right: {},
      wrong: bearThat("return WEST;"),
      looping: bearThat("for (;;);"),
    });
    const grade = (...flags) =>
      startGradebox([
        "grade",
        "critters",
        source,
        "--only",
        "Bear",
        "--seed",
        "3",
        "--json",
        "--out",
        scratchFolder(),
        ...flags,
      ]);
    const run = grade("--queue", redis.url);
    const local = await grade().finished;
    await vi.waitUntil(() => run.output.stderr.includes("No worker is listening"), 60_000);
    await startWorker();
    expect(await run.finished).toMatchObject({ code: 0, stdout: local.stdout });
  });

  it.skipIf(process.platform === "win32").for([
    ["empty", undefined],
    ["from a snapshot without the run's jobs", "idle"],
    ["from a snapshot with jobs that are done by now", "busy"],
  ])("a tournament goes on when the server restarts %s", async ([, snapshot], context) => {
    const waitingJobs = () => client.llen("bull:gradebox:wait");
    const run = startGradebox(tournament("--queue", redis.url));
    context.onTestFinished(() => void run.child.kill("SIGKILL"));
    await vi.waitUntil(waitingJobs, 60_000);
    if (snapshot === "busy") await client.save();
    // The stopped command adds no jobs, so the worker empties the queue.
    run.child.kill("SIGSTOP");
    const worker = await startWorker();
    const isIdle = async () =>
      !(await waitingJobs()) && !(await client.llen("bull:gradebox:active"));
    await vi.waitUntil(isIdle, 60_000);
    if (snapshot === "idle") await client.save();
    worker.child.kill("SIGKILL");
    run.child.kill("SIGCONT");
    await vi.waitUntil(waitingJobs, 60_000);
    await redis.restart();
    await startWorker();
    const local = await gradebox(tournament());
    expect(await run.finished).toMatchObject({ code: 0, stdout: local.stdout });
  });

  it("leaves no student's code or result on the server", async () => {
    await startWorker();
    const source = classOf({ wrong: bearThat('throw new Error("A telltale");') });
    const flags = ["--only", "Bear", "--json", "--out", scratchFolder(), "--queue", redis.url];
    const { stdout } = await gradebox(["grade", "critters", source, ...flags]);
    expect(stdout).toContain("A telltale");
    // A dump shows the content of a key of any type, unless it is compressed.
    await client.config("SET", "rdbcompression", "no");
    const holders = [];
    for (const key of await client.keys("*"))
      if ((await client.dumpBuffer(key))?.includes("A telltale")) holders.push(key);
    expect(holders).toEqual([]);
  });

  it("a worker of another version refuses the job", async () => {
    const other = scratchFolder();
    cpSync(join(projectRoot, "dist"), join(other, "dist"), { recursive: true });
    symlinkSync(join(projectRoot, "node_modules"), join(other, "node_modules"), "junction");
    writeFileSync(join(other, "package.json"), '{ "type": "module", "version": "99.0.0" }');
    await startWorker(join(other, "dist/cli.js"));
    const { code, stderr } = await gradebox(tournament("--queue", redis.url));
    expect([code, stderr]).toEqual([
      2,
      expect.stringMatching(/Gradebox 99\.0\.0 .* refused a job/),
    ]);
  });
});

// These wait out real limits and use next to no CPU, so they run side by side.
describe
  .skipIf(!redisPath || process.platform === "win32")
  .concurrent("a run ends in a message", () => {
    it.for([
      ["the server is lost", ({ redis }) => redis.stop(), "Lost the queue"],
      ["the server freezes", ({ redis }) => redis.freeze(), "Lost the queue"],
      ["its worker freezes", ({ worker }) => worker.child.kill("SIGSTOP"), "Every worker at"],
      ["its worker is ended", ({ worker }) => worker.child.kill("SIGTERM"), "Every worker at"],
    ])("when %s", async ([, fail, message], { expect, onTestFinished }) => {
      const redis = await startRedis();
      const worker = startGradebox(["worker", "--queue", redis.url, "--jobs", "1"]);
      const run = startGradebox(tournament("--queue", redis.url, "--games", "5000"));
      onTestFinished(async () => {
        for (const { child } of [worker, run]) child.kill("SIGKILL");
        await redis.stop();
      });
      await vi.waitUntil(() => worker.output.stderr.includes("Working on"), { timeout: 100_000 });
      fail({ redis, worker });
      // This waits for the pipes too, which any process left behind would hold open.
      expect(await run.finished).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(message),
      });
      worker.child.kill("SIGKILL");
      await worker.finished;
    });
  });
