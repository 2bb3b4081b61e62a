import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { distPath } from "../../../src/base/installation.js";
import { needsOutside } from "../../../src/grading/workers/start-process.js";
import { hasBubblewrap } from "../../support/bubblewrap.js";
import { cliPath, gradebox, projectRoot, start } from "../../support/cli.js";
import { bearThat, classOf } from "../../support/critters.js";
import { scratchFolder, writeFiles } from "../../support/folders.js";
import { SUM } from "../../support/sum.js";
import { forbiddingNamespaces, openFolder } from "./jails.js";

/** Checks a right answer, and gives what the worker's copy of the grader could see. */
async function seenByWorker(gettingFs, env) {
  const course = openFolder({ ...SUM, "marks.csv": "" });
  const paths = [join(course, "marks.csv"), join(projectRoot, "README.md")];
  const grader = `${gettingFs}
    const seen = ${JSON.stringify(paths)}.filter((path) => fs.existsSync(path));
    const isOnHostNetwork = fs.readlinkSync("/proc/self/ns/net") === "${readlinkSync("/proc/self/ns/net")}";
    if (process.send) console.log("files", seen.length, "network", isOnHostNetwork);
    ${SUM["sum/grader.ts"]}`;
  writeFiles(course, { "sum/grader.ts": grader });
  const { code, stderr } = await gradebox(["check", "./sum", "sum/solution"], { cwd: course, env });
  expect(code).toBe(0);
  return [...new Set(stderr.trim().split("\n"))];
}

/** Reaches the module as code that had escaped its isolate would, with no import to give it away. */
const ESCAPED = 'const fs = process.getBuiltinModule(["f", "s"].join(""));';

describe.skipIf(!hasBubblewrap)("the isolate's workers", () => {
  it("have none of the user's files, and not the machine's network", async () => {
    expect(await seenByWorker(ESCAPED)).toEqual(["files 0 network false"]);
  });

  it("stay outside for a grader that imports Node's files", async () => {
    expect(await seenByWorker('import fs from "node:fs";')).toEqual(["files 2 network true"]);
  });

  it("stay outside for a grader that asks for them as the manual says", async () => {
    const asking = 'process.getBuiltinModule("node:fs");';
    expect(await seenByWorker(asking + ESCAPED)).toEqual(["files 2 network true"]);
  });

  it("go inside for a built-in grader whose commands use files", () => {
    const pack = JSON.parse(readFileSync(distPath("assignments/battleship.json"), "utf8"));
    const edited = { ...pack, grader: { code: `${pack.grader.code};` } };
    expect([needsOutside(pack), needsOutside(edited)]).toEqual([false, true]);
  });

  it("start without a word where bubblewrap is forbidden", async () => {
    expect(await seenByWorker(ESCAPED, forbiddingNamespaces())).toEqual(["files 2 network true"]);
  });

  it("are suspended with the command's process group, as by Ctrl-Z", async () => {
    const source = classOf({ a: bearThat("for (;;);") });
    const args = [cliPath, "grade", "critters", source, "--only", "Bear", "--out", scratchFolder()];
    // With job control, the shell gives the command a group of its own, as at a terminal.
    const job = 'set -m; "$@" >/dev/null 2>&1 & echo $!; read -r _';
    const { child, finished } = start("bash", ["-c", job, "bash", process.execPath, ...args]);
    const group = Number(await once(child.stdout, "data"));
    onTestFinished(async () => {
      process.kill(-group, "SIGKILL");
      child.stdin.end();
      await finished;
    });
    const statesOfWorkers = () =>
      execFileSync("ps", ["-Aww", "-o", "pgid=,stat=,args="], { encoding: "utf8" })
        .split("\n")
        .map((line) => line.trim().split(/\s+/))
        .filter(([pgid, , program]) => +pgid === group && program === process.execPath)
        .filter((words) => words.includes(distPath("worker.js")))
        .map(([, state]) => state[0]);
    const patiently = { timeout: 60_000, interval: 50 };
    await vi.waitUntil(() => statesOfWorkers().length > 0, patiently);
    process.kill(-group, "SIGTSTP");
    await expect.poll(statesOfWorkers, patiently).toContain("T");
    process.kill(-group, "SIGCONT");
    await expect.poll(statesOfWorkers, patiently).not.toContain("T");
  });
});
