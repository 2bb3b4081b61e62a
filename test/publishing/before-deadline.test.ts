import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { writeFolder } from "../../src/base/storage/folders.js";
import { readZip } from "../../src/base/storage/zip.js";
import { HostedAttempt } from "../../src/publishing/hosted/hosted-attempts.js";
import { graderFailure, withinLimit } from "../../src/publishing/hosted/hosted-results.js";
import { findProgram } from "../support/browser.js";
import { gradebox, start } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { linkDependencies } from "../support/installs.js";
import { RIGHT, SUM, WRONG } from "../support/sum.js";

/** As Gradescope writes a time, so many hours into 5 October in California. */
function timeAt(hours) {
  const clock = new Date(Date.UTC(2026, 9, 5) + hours * 3_600_000).toISOString();
  return clock.replace("Z", "935-07:00");
}

/** One student's record at Gradescope, which passes on the results of the latest alone. */
function record() {
  const earlier = [];
  return {
    metadata: (hours) => ({
      created_at: timeAt(hours),
      previous_submissions: earlier.map(({ results, ...rest }, index) =>
        index === earlier.length - 1 ? { ...rest, results } : rest,
      ),
    }),
    add(hours, results) {
      const score = results ? results.score.toFixed(1) : null;
      earlier.push({ submission_time: timeAt(hours), score, autograder_error: !results, results });
      return results;
    },
  };
}

describe("a limit of two attempts", () => {
  /** Each step is an hour, and the score that the work would earn, "fault", or "lost" by Gradescope. */
  function play(steps, limits = []) {
    const history = record();
    return steps.map(([hours, work], index) => {
      if (work === "lost") return history.add(hours, null);
      const attempt = new HostedAttempt(history.metadata(hours), limits[index] ?? 2);
      const [results, outcome] = attempt.isRefused
        ? [{ score: 0 }, "refused"]
        : work === "fault"
          ? [graderFailure("gradescope"), "fault"]
          : [{ score: work, tests: [{ name: `earned ${work}` }] }, "counted"];
      return history.add(hours, withinLimit(results, outcome, attempt, { withholdsScore: true }));
    });
  }
  const scores = (...args) => play(...args).map((results) => results?.score ?? null);

  it.each([
    [
      "keeps the last counted score, even a lower one",
      [
        [1, 5],
        [2, 3],
        [3, 9],
        [4, 9],
      ],
      [5, 3, 3, 3],
    ],
    [
      "does not count refusals",
      [
        [1, 1],
        [2, 2],
        [23, 3],
        [24, 4],
        [25, 5],
        [25.5, 6],
        [26, 7],
      ],
      [1, 2, 2, 2, 5, 5, 7],
    ],
    [
      "does not count the grader's faults",
      [
        [1, "fault"],
        [2, 2],
        [3, "fault"],
        [4, "fault"],
        [5, 5],
        [6, 6],
      ],
      [0, 2, 2, 2, 5, 5],
    ],
    [
      "does not count Gradescope's own",
      [
        [1, "lost"],
        [2, 2],
        [3, "lost"],
        [4, 4],
        [5, 5],
      ],
      [null, 2, null, 4, 4],
    ],
    [
      "works refusals out again after one",
      [
        [1, 1],
        [2, 2],
        [23, 3],
        [24, 4],
        [24.5, "lost"],
        [25, 5],
      ],
      [1, 2, 2, 2, null, 5],
    ],
  ])("%s", (_, steps, expected) => {
    expect(scores(steps)).toEqual(expected);
  });

  it("does not count earlier refusals when it is raised", () => {
    expect(
      scores(
        [
          [1, 1],
          [2, 2],
          [3, 3],
          [4, 4],
          [5, 5],
          [6, 6],
        ],
        [2, 2, 2, 2, 3, 3],
      ),
    ).toEqual([1, 2, 2, 2, 5, 5]);
  });

  it("says when the next is allowed, and repeats the last counted tests", () => {
    const [first, second, , refused] = play([
      [1.5, 1],
      [2, 2],
      [3, 3],
      [4.25, 4],
    ]);
    expect(first.output).toBe("You have used 1 of your 2 attempts in 24 hours.");
    expect(second.output).toContain("from 2026-10-06 01:30 UTC-07:00");
    expect(refused.output).toMatch(
      /not graded.* 2026-10-06 01:30 UTC-07:00, which is 21 hours and 15 minutes after/,
    );
    expect(refused.tests).toEqual([{ name: "earned 2" }]);
  });

  it("withholds the kept score when its tests are gone", () => {
    const refused = play([
      [1, 1],
      [2, 2],
      [3, "lost"],
      [4, 4],
    ]).at(-1);
    expect(refused).toMatchObject({ score: 2, tests: [{ visibility: "after_published" }] });
  });

  it("leaves later attempts out when an earlier one is run again", () => {
    const history = record();
    for (const hours of [1, 3, 4]) history.add(hours, { score: hours });
    expect(new HostedAttempt(history.metadata(2), 2)).toMatchObject({
      isRefused: false,
      kept: { score: 1 },
    });
  });
});

describe.skipIf(!findProgram("timeout"))("an exported autograder", () => {
  const course = scratchFolder({
    ...SUM,
    "sum/hidden.ts": `import { exported } from "gradebox";
export default { secret: exported("sum", "sum").example("adds many", { points: 5, args: [[7001, 1, 1]], returns: 7003, hint: "Try a longer list." }) };`,
  });
  const run = (...flags) => gradebox(["export", "sum", "--out", "out", ...flags], { cwd: course });

  async function deploy(...flags) {
    rmSync(join(course, "out"), { recursive: true, force: true });
    const { stdout } = await run("--format", "gradescope", ...flags);
    const root = scratchFolder();
    writeFolder(join(root, "source"), await readZip(join(course, "out/gradescope.zip")));
    async function handIn(files, metadata) {
      rmSync(join(root, "submission"), { recursive: true, force: true });
      writeFiles(join(root, "submission"), files);
      if (metadata) writeFiles(root, { "submission_metadata.json": JSON.stringify(metadata) });
      await start(join(root, "source/run_autograder"), [], { env: { AUTOGRADER_ROOT: root } })
        .finished;
      return JSON.parse(readFileSync(join(root, "results/results.json"), "utf8"));
    }
    return { stdout, handIn, install: () => linkDependencies(join(root, "source/gradebox")) };
  }

  it("shows hints and never inputs, and limits attempts", async () => {
    const { stdout, handIn, install } = await deploy(
      "--show-hidden",
      "hints",
      "--attempts-per-day",
      "1",
    );
    expect(stdout).toMatch(/at once, with their hints[^]*1 in any 24 hours/);
    const history = record();
    const attempt = async (hours, files) =>
      history.add(hours, await handIn(files, history.metadata(hours)));
    // With nothing installed, the grader cannot start.
    for (const hours of [1, 2])
      expect((await attempt(hours, { "sum.ts": RIGHT })).output).toContain("does not count");
    install();
    expect((await attempt(3, { "sum.zip": "PK\x03\x04" })).output).toMatch(
      /does not count[^]*could not be read/,
    );

    const counted = await attempt(4, { "sum.ts": WRONG });
    expect(counted.score).toBe(4);
    expect(counted.tests[2]).toMatchObject({
      visibility: "visible",
      output: expect.stringContaining("Hint: Try a longer list."),
    });
    expect(JSON.stringify(counted)).not.toContain("7001");
    expect(await attempt(5, { "sum.ts": RIGHT })).toMatchObject({ score: 4, tests: counted.tests });
    expect((await attempt(28, { "sum.ts": RIGHT })).score).toBe(15);
    expect((await handIn({ "sum.ts": WRONG }, { created_at: "soon" })).score).toBe(4);
  });

  it("shows results without hints", async () => {
    const { handIn, install } = await deploy("--show-hidden", "results");
    install();
    const results = await handIn({ "sum.ts": WRONG });
    expect(results.tests[2]).toMatchObject({ status: "failed", visibility: "visible" });
    expect(JSON.stringify(results)).not.toMatch(/longer list|7001|attempt/);
  });

  it("is the only export that takes these flags", async () => {
    const { code, stderr } = await run("--format", "kit", "--attempts-per-day", "3");
    expect([code, stderr]).toEqual([2, expect.stringContaining("are for Gradescope")]);
  });
});
