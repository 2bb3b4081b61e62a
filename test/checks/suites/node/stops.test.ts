// Code that never ends, or that ends too much, costs only the tests that meet it.
import { describe, expect, it } from "vitest";
import { WorkerLost } from "../../../../src/base/errors.js";
import { OverrunCount } from "../../../../src/sandbox/host/overruns.js";
import { causes, engineWith, failureOf, jail, NAMES, suiteOf } from "./runners.js";

const SHORT_TIMEOUTS = {
  jest: "jest --testTimeout=1000",
  vitest: "vitest run --testTimeout=1000",
  mocha: "mocha --timeout=1000",
  "node:test": "node --test",
};
const overrides = { loadSeconds: 4, untimedSeconds: 1, memoryMb: 700 };
const TESTS = {
  a: `let state = 0;
it("first", () => { state = 1; });
it("middle", async () => { await f.act(); });
describe("group", () => { before(() => { f.prepare(); }); it("inner", () => {}); });
it("last", () => { expect(state).SAME(1); });`,
  b: `it("other", () => {});`,
};
const code = (act = "", prepare = "", top = "") =>
  `export const act = () => { ${act} };\nexport const prepare = () => { ${prepare} };\n${top}`;
const ALL_PASS = {
  first: "passed",
  middle: "passed",
  "group > inner": "passed",
  last: "passed",
  other: "passed",
};

describe.each(NAMES)("under %s", (runner) => {
  let made;
  const run = async (text) =>
    (
      await (made ??= suiteOf(runner, TESTS, code(), {
        command: SHORT_TIMEOUTS[runner],
        engine: engineWith({ overrides }),
      }))
    ).run(text);

  it.concurrent.each([
    ["a loop", `console.log("so far"); for (;;);`, "overran"],
    ["a full heap", `for (const all = []; ; ) all.push(Buffer.alloc(1e8, 1));`, "overran"],
    ["a crash", `process.kill(process.pid, "SIGKILL"); for (;;);`, "threw"],
    ["process.exit", `process.exit(0);`, "exited"],
    [
      "a wait without end",
      `return new Promise(() => setInterval(() => {}, 50));`,
      runner === "node:test" ? "overran" : "stuck",
    ],
  ])("%s costs one test", async (name, act, cause) => {
    const outcome = await run(code(act));
    expect(causes(outcome)).toEqual({ ...ALL_PASS, middle: cause });
    expect(outcome.forgeries).toEqual([]);
    expect(failureOf(outcome, "middle").test).toMatchObject({ line: 4 });
    if (name === "a loop") expect(failureOf(outcome, "middle").printed).toBe("so far\n");
    if (cause === "exited")
      expect(failureOf(outcome, "middle").location).toMatchObject({ file: "f.js", line: 1 });
  });

  it.concurrent("an exit in a hook costs its group", async () => {
    expect(causes(await run(code("", "process.exit(0);")))).toEqual({
      ...ALL_PASS,
      "group > inner": "exited",
    });
  });

  it.concurrent("a server that stays open, and a flood of output, cost nothing", async () => {
    const top = `import http from "node:http"; http.createServer().listen(0, "127.0.0.1");`;
    expect(
      causes(
        await run(code(`for (let n = 0; n < 100; n++) console.log("x".repeat(1e6));`, "", top)),
      ),
    ).toEqual(ALL_PASS);
  });

  it.concurrent("a file that hangs while it loads costs only its own tests", async () => {
    const tests = { a: `f.act(); it("first", () => {});`, b: TESTS.b };
    const { run } = await suiteOf(runner, tests, code(), { engine: engineWith({ overrides }) });
    expect(causes(await run(code("for (;;);")))).toEqual({
      "test/a.test.js": "overran",
      other: "passed",
    });
  });
});

it("under node:test, a promise that nothing can settle costs one test", async () => {
  const { run } = await suiteOf("node:test", TESTS, code());
  expect(causes(await run(code("return new Promise(() => {});")))).toEqual({
    ...ALL_PASS,
    middle: "stuck",
  });
});

it("a setup file of mocha's that cannot load the student's code says why", async () => {
  const more = { "setup.js": `require("./f.js");` };
  const { run } = await suiteOf("mocha", TESTS, code(), { command: "mocha -r ./setup.js", more });
  expect(failureOf(await run("\nconst = 1;"))).toMatchObject({
    cause: { kind: "syntax-error" },
    location: { file: "f.js", line: 2 },
  });
});

it("shortens the time after a submission's overruns, and can end at the first failure", async () => {
  const tests = {
    a: `it("waits", () => new Promise((done) => setTimeout(done, f.prepare() ?? 0))).timeout(9000);
for (const n of [1, 2]) it("t" + n, () => f.act());
it("last", () => {});`,
  };
  const { run } = await suiteOf("mocha", tests, code(), { command: SHORT_TIMEOUTS.mocha });
  const outcome = await run(code("for (;;);", "return 1600;"), undefined, {
    overruns: new OverrunCount(1),
  });
  expect(causes(outcome)).toEqual({
    waits: "passed",
    t1: "overran",
    t2: "overran",
    last: "passed",
  });
  expect(failureOf(outcome, "t1").reason).toContain("ran out of time (the limit is 1 second)");
  expect(failureOf(outcome, "t2").cause.isShortened).toBe(true);

  const listener = { overruns: new OverrunCount(), onFailure: () => true, endsAtFailure: true };
  const hasty = await run(code("for (;;);", "throw 1;"), undefined, listener);
  expect(failureOf(hasty, "t2").reason).toMatch(/not run/);
});

it("a test gets the effects of earlier ones, however many were stopped in between", async () => {
  const a = `let state = 0; it("first", () => { state = 1; });
for (const n of [1, 2, 3, 4]) it("t" + n, () => f.act());
it("last", () => { expect(state).SAME(1); });`;
  const { run } = await suiteOf("mocha", { a }, code());
  expect(Object.values(causes(await run(code("process.exit(1);"))))).toEqual([
    "passed",
    ...Array(4).fill("exited"),
    "passed",
  ]);
});

it("the restarts are bounded, and one file's do not starve another", async () => {
  const tests = {
    a: `for (const n of [1, 2, 3, 4, 5, 6, 7, 8]) it("t" + n, () => f.act());`,
    b: TESTS.b,
  };
  const { run } = await suiteOf("mocha", tests, code(), {
    engine: engineWith({ overrides: { restarts: 4 } }),
  });
  const outcome = await run(code("process.exit(1);"));
  expect(Object.values(causes(outcome))).toEqual([
    ...Array(5).fill("exited"),
    ...Array(3).fill("overran"),
    "passed",
  ]);
  expect(failureOf(outcome, "t8").cause).toEqual({ kind: "overran", of: "sandbox" });
});

/** The real jail, whose runs `change` may watch or disturb. It is told how many have started. */
function watchedJail(change) {
  let starts = 0;
  return { ...jail, start: (request) => change(request, ++starts) };
}

describe("the machine's faults", () => {
  const killing = (request) =>
    jail.start({ ...request, command: () => ({ line: "kill -KILL $$" }) });

  it("a run that is killed once is repeated", async () => {
    const engine = engineWith(
      {},
      watchedJail((request, count) => (count === 2 ? killing(request) : jail.start(request))),
    );
    const { run } = await suiteOf("mocha", TESTS, code(), { engine });
    expect(causes(await run(code()))).toEqual(ALL_PASS);
  });

  it("runs that are always killed are charged to nobody", async () => {
    const engine = engineWith(
      {},
      watchedJail((request, count) => (count > 1 ? killing(request) : jail.start(request))),
    );
    const { run } = await suiteOf("mocha", TESTS, code(), { engine });
    await expect(run(code())).rejects.toThrow(WorkerLost);
  });

  it("a timeout while the jail was kept from a core is tried again alone", async () => {
    let running = 0;
    const company = [];
    const busy = watchedJail((request, count) => {
      company.push(running++);
      const isStarved = count === 2;
      const command = (places) => {
        const { line, env } = request.command(places);
        return { line, env: { ...env, WAIT_MS: isStarved ? "5000" : count === 3 ? "700" : "0" } };
      };
      const run = jail.start({ ...request, command });
      const began = performance.now();
      const usage = () => ({
        cpuSeconds: 0,
        waitedSeconds: isStarved ? (performance.now() - began) / 2000 : 0,
      });
      return {
        places: run.places,
        stop: () => run.stop(),
        usage,
        ended: run.ended.finally(() => running--),
      };
    });
    const waiting = code(
      `return new Promise((done) => setTimeout(done, Number(process.env.WAIT_MS)));`,
    );
    const { run } = await suiteOf("mocha", TESTS, waiting, { engine: engineWith({}, busy) });
    const outcomes = await Promise.all([run(waiting), run(waiting)]);
    expect(outcomes.map(causes)).toEqual([ALL_PASS, ALL_PASS]);
    expect(company).toEqual([0, 0, jail.hasOwnNetwork ? 1 : 0, 0]);
  });
});
