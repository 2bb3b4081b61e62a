import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { forbiddingNamespaces } from "../../sandbox/jail/jails.js";
import { hasBubblewrap } from "../../support/bubblewrap.js";
import { gradebox, gradeboxJson, startGradebox } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import { redisPath, startRedis } from "../../support/redis.js";
import { shopAssignment, shopClass } from "../../support/shop-project.js";

describe.skipIf(!redisPath || !hasBubblewrap)("a project through a queue", () => {
  let redis, assignment;
  beforeAll(async () => {
    assignment = shopAssignment();
    redis = await startRedis();
  });
  afterAll(() => redis.stop());

  async function startWorker(more) {
    const env = { GRADEBOX_PACKAGES: scratchFolder(), npm_config_offline: "true", ...more };
    const worker = startGradebox(["worker", "--queue", redis.url, "--jobs", "1"], { env });
    onTestFinished(() => (worker.child.kill("SIGTERM"), worker.finished));
    await vi.waitUntil(() => worker.output.stderr.includes("waiting for jobs"), 60_000);
    return worker;
  }
  const grade = (source) => ["grade", assignment, source, "--seed", "1", "--out", scratchFolder()];

  it("gets the local results, withheld marks too, from a worker that installs its packages", async () => {
    const worker = await startWorker();
    const source = shopClass("forger", "hasty", "importer", "right");
    const { students } = await gradeboxJson([...grade(source), "--queue", redis.url]);
    expect(students).toEqual((await gradeboxJson(grade(source))).students);
    expect(students.map(({ doubts, score }) => doubts[0]?.kind ?? score)).toEqual([
      "forged",
      4,
      "unknown-package",
      10,
    ]);
    expect(worker.output.stderr).toContain("Installing the project's packages");
  });

  it("is refused, with the cure, by a worker that has no jail", async () => {
    await startWorker(forbiddingNamespaces());
    const { code, stderr } = await gradebox([...grade(shopClass("right")), "--queue", redis.url]);
    expect([code, stderr]).toEqual([
      2,
      expect.stringMatching(/cannot grade Shop.*--without-jail/s),
    ]);
  });
});
