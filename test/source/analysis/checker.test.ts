import { execFileSync } from "node:child_process";
import { afterAll, expect, it } from "vitest";
import { Checker } from "../../../src/grading/workers/checker.js";
import { typeAnalysis } from "../../../src/source/analysis/settings.js";
import { scratchFolder } from "../../support/folders.js";

const sourcesOf = (text) => ({ files: { "a.ts": text }, entries: { a: "a.ts" }, problems: {} });
const folder = scratchFolder();
const analysis = typeAnalysis({
  folder,
  starterFolder: folder,
  wanted: { files: ["a"], provided: [] },
  solution: sourcesOf(""),
  packageVersions: {},
});
const checker = new Checker();
afterAll(() => checker.close());

const MISTYPED = sourcesOf('let n: number = "";');
const ONE_ERROR = { errors: 1, findings: [{ rule: "TS2322", line: 1 }] };

function signalChecker(signal) {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,args="], { encoding: "utf8" }).split(
    "\n",
  );
  const [pid] = rows
    .map((row) => row.trim().split(/\s+/))
    .find(
      ([, parent, ...args]) => Number(parent) === process.pid && args.join().includes("checker.js"),
    );
  process.kill(Number(pid), signal);
}

it("finds type errors with no check around it, and keeps only the first hundred", async () => {
  expect(await checker.run(analysis, MISTYPED)).toMatchObject(ONE_ERROR);
  const { errors, findings } = await checker.run(analysis, sourcesOf("nothing;\n".repeat(300)));
  expect([errors, findings.length]).toEqual([300, 100]);
});

it.skipIf(process.platform === "win32")("charges no time in which it did not run", async () => {
  signalChecker("SIGSTOP");
  analysis.cpuSeconds = 1;
  const report = checker.run(analysis, MISTYPED);
  await new Promise((resolve) => setTimeout(resolve, 1_500));
  signalChecker("SIGCONT");
  expect(await report).toMatchObject(ONE_ERROR);
});

it.skipIf(process.platform === "win32")("starts again if it is ended from outside", async () => {
  analysis.cpuSeconds = 10;
  const report = checker.run(analysis, MISTYPED);
  signalChecker("SIGKILL");
  expect(await report).toMatchObject(ONE_ERROR);
});

it("stops a type that fills its memory", async () => {
  const doubling = Array.from({ length: 27 }, (_, n) => `type T${n + 1} = \`\${T${n}}\${T${n}}\`;`);
  const copies = Array.from({ length: 20 }, (_, n) => `type U${n} = Uppercase<\`${n}\${T26}\`>;`);
  analysis.cpuSeconds = 120;
  const vast = sourcesOf(['type T0 = "a";', ...doubling, ...copies].join("\n"));
  expect(await checker.run(analysis, vast)).toMatchObject({ overran: "memory" });
});
