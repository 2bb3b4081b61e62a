import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { loadAssignment } from "../../src/grading/load-assignment.js";
import { createPool } from "../../src/grading/workers/pool.js";
import { DroppedJob, GradingQueue } from "../../src/site/queue/queue.js";
import { startGradebox } from "../support/cli.js";
import { redisPath, startRedis } from "../support/redis.js";
import { marksIn, sampleCourse, startSite } from "../support/site.js";
import { spinFor } from "../support/spin.js";
import { RIGHT } from "../support/sum.js";

describe("on a made-up clock, with jobs that only wait", () => {
  const pack = { fingerprint: "sample" };
  let queue, ended, busy, mostBusy, opened, open;
  beforeEach(() => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
    [ended, busy, mostBusy, opened] = [[], new Set(), 0, 0];
    open = async () => {
      let stop;
      opened++;
      const executor = {
        run: ({ ms, mode, givesUp }) =>
          new Promise((resolve, reject) => {
            mostBusy = Math.max(mostBusy, busy.add(executor).size);
            const isTooLong = givesUp && mode?.isFirstTry;
            setTimeout(resolve, isTooLong ? 10 : ms, { isTooLong });
            stop = reject;
          }).finally(() => busy.delete(executor)),
        close: async () => void (busy.delete(executor), stop?.(new Error("stopped"))),
      };
      return executor;
    };
    queue = new GradingQueue({ lanes: 2, open });
  });
  afterEach(() => vi.useRealTimers());

  const add = (name, ms, { givesUp, ...ticket } = {}) =>
    queue
      .run({ kind: "checks", ms, givesUp }, { pack, priority: "feedback", owner: name, ...ticket })
      .then(
        () => ended.push(name),
        (error) => ended.push(error instanceof DroppedJob ? `dropped ${name}` : error),
      );

  it("sets long jobs aside, in few workers, and finishes them all the same", async () => {
    for (const name of ["a", "b", "c", "d"]) add(name, 60_000);
    await vi.advanceTimersByTimeAsync(9000);
    add("quick", 30);
    add("mended", 30, { owner: "d" });
    await vi.advanceTimersByTimeAsync(40);
    expect(ended).toEqual(["quick", "mended"]);
    await vi.runAllTimersAsync();
    expect([ended.slice(2).sort(), mostBusy]).toEqual([["a", "b", "c", "d"], 3]);
  });

  it("does not leave a job that is only a little slow behind the endless loops", async () => {
    for (const name of ["a", "b", "c"]) add(name, 60_000);
    add("slow", 4500);
    await vi.advanceTimersByTimeAsync(50_000);
    expect(ended).toEqual(["slow"]);
  });

  it("does not stop slow feedback for idle jobs that loop", async () => {
    add("slow", 12_000);
    for (const name of ["a", "b", "c"]) add(name, 60_000, { priority: "idle", owner: undefined });
    await vi.advanceTimersByTimeAsync(12_100);
    expect(ended).toEqual(["slow"]);
  });

  it("keeps long work waiting through a rush, in the workers that it has, and then does it", async () => {
    for (let student = 0; student < 200; student++) {
      add(`quick ${student}`, 50);
      if (student % 50 === 49) add("long", 1000, { givesUp: true, owner: String(student) });
      await vi.advanceTimersByTimeAsync(60);
    }
    expect([ended.length, ended.includes("long"), opened]).toEqual([200, false, 2]);
    await vi.runAllTimersAsync();
    expect(ended.slice(200)).toEqual(Array(4).fill("long"));
  });

  it("leaves most remote workers free, however many students loop", async () => {
    queue = new GradingQueue({ lanes: 2, open, isRemote: true });
    for (let student = 0; student < 12; student++)
      add(`loop ${student}`, 60_000, { givesUp: true });
    await vi.advanceTimersByTimeAsync(30_000);
    expect(busy.size).toBe(1);
    await vi.runAllTimersAsync();
    expect(ended).toHaveLength(12);
  });

  it("keeps a lane for feedback, and starts other work by its priority", async () => {
    for (const priority of ["marks", "idle", "games"])
      add(priority, 500, { priority, owner: undefined });
    add("feedback", 30);
    await vi.runAllTimersAsync();
    expect(ended).toEqual(["feedback", "marks", "games", "idle"]);
  });

  it("gives one student one lane and few places, however often they hand in", async () => {
    for (const name of ["1", "2", "3", "4", "5", "6"]) add(name, 500, { owner: "eager" });
    add("other", 30);
    await vi.runAllTimersAsync();
    expect(ended).toEqual(["dropped 2", "other", "1", "3", "4", "5", "6"]);
  });
});

it("gives a suite's slow test its whole timeout, though the first try is given up", async () => {
  const work = (body) => ({ "lib.js": `exports.work = () => { ${body} };` });
  const cwd = sampleCourse({
    "task/grader.ts": `import { assignment, suite } from "gradebox";
      export default assignment({ title: "T", checks: { t: suite("test/*.js", { runner: "mocha" }) } });`,
    "task/solution/lib.js": work("")["lib.js"],
    "task/solution/test/a.js": `it("ends", function () { this.timeout(30000); require("../lib").work(); });`,
    "term.yml": "roster: roster.csv\nassignments: [{ folder: hw1, assignment: task }]\n",
  });
  const site = await startSite(cwd);
  const feedbackOn = async (id, body) => site.feedback(id, await site.handIn(id, work(body)));
  const [slow, stuck] = await Promise.all([
    feedbackOn("aash", spinFor(1_600)),
    feedbackOn("bbirch", "for (let at = 0; at < 1; );"),
  ]);
  expect([slow.score, stuck.score, stuck.checks[0].message]).toEqual([
    1,
    0,
    expect.stringContaining("this loop never ends"),
  ]);
});

it("gives up a first try at a check's first overrun", async () => {
  const pack = await loadAssignment(join(sampleCourse(), "sum"));
  const pool = createPool(pack, { jobs: 1 });
  onTestFinished(() => pool.close());
  const files = { "sum.ts": "export function sum() { while (Math.random() < 2); }" };
  const job = {
    ...{ kind: "checks", checkIds: [pack.outline.checks[0].id], seeds: { public: 1, hidden: 1 } },
    sources: { files, entries: { sum: "sum.ts" }, problems: {} },
  };
  expect((await pool.run({ ...job, mode: { isFirstTry: true } })).isTooLong).toBe(true);
  expect((await pool.run(job)).checks[0].failure.cause.kind).toBe("overran");
});

it.skipIf(!redisPath)("sends its grading to workers with --queue", async () => {
  const redis = await startRedis();
  const worker = startGradebox(["worker", "--queue", redis.url, "--jobs", "1"]);
  try {
    const cwd = sampleCourse();
    const site = await startSite(cwd, { flags: ["--queue", redis.url] });
    expect(
      (await site.feedback("aash", await site.handIn("aash", { "sum.ts": RIGHT }))).score,
    ).toBe(10);
    expect((await site.stop("SIGTERM")).code).toBe(0);
    expect((await marksIn(cwd)).aash.mark.final).toBe(15);
  } finally {
    worker.child.kill("SIGKILL");
    await Promise.all([worker.finished, redis.stop()]);
  }
});
