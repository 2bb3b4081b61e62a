import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { mapInFlight } from "../../../src/grading/workers/in-flight.js";
import { cliPath, gradebox, projectRoot, start } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/folders.js";
import { DOUBLING } from "../../support/projects.js";
import { inside } from "../../support/stack-project.js";
import { RIGHT, SUM } from "../../support/sum.js";

const DISK = pathToFileURL(join(projectRoot, "test/fixtures/faulty-disk.mjs")).href;
const PROJECT = inside("project", DOUBLING);

function run(cwd, command, fault = {}) {
  const env = { FAULT: JSON.stringify(fault) };
  return start(process.execPath, ["--import", DISK, cliPath, ...command.split(" ")], { cwd, env })
    .finished;
}

const namesIn = (folder) => readdirSync(folder, { recursive: true }).sort();
const contentsIn = (folder) =>
  namesIn(folder).map((name) => {
    const path = join(folder, name);
    return [name, statSync(path).isFile() && readFileSync(path, "utf8")];
  });

/** Runs a command undisturbed, and gives the numbers of its writes and renames. */
async function runWhole(cwd, command) {
  const { code, stderr } = await run(cwd, command);
  expect(code, stderr).toBe(0);
  return [.../^CALLS (.*)$/m.exec(stderr)[1].split(",").keys()];
}

describe.skipIf(process.platform === "win32")("a killed command", () => {
  it("leaves no draft once it has been run again", async () => {
    const command = "grade sum class --seed 1 --jobs 1 --out out";
    const course = () => scratchFolder({ ...SUM, "class/s1/sum.ts": RIGHT });
    const whole = course();
    await mapInFlight(await runWhole(whole, command), 2, async (at) => {
      const cwd = course();
      expect((await run(cwd, command, { at, signal: "SIGKILL" })).signal).toBe("SIGKILL");
      await runWhole(cwd, command);
      expect(namesIn(cwd), `call ${at}`).toEqual(namesIn(whole));
    });
  });

  describe.each([
    ["new hw", false, 6],
    ["new hw", true, 6],
    // It runs the project's tests each time, and moves its draft as the others do.
    ["new hw --from project", true, 1],
  ])("%s (the folder is there already: %s)", (command, isThere, lastCalls) => {
    function course() {
      const cwd = scratchFolder(PROJECT);
      if (isThere) mkdirSync(join(cwd, "hw"));
      return cwd;
    }

    it("leaves no assignment after kill -9, and then works", async () => {
      const whole = course();
      const calls = await runWhole(whole, command);
      await mapInFlight([0, ...calls.slice(-lastCalls)], 2, async (at) => {
        const cwd = course();
        expect((await run(cwd, command, { at, signal: "SIGKILL" })).signal).toBe("SIGKILL");
        expect(existsSync(join(cwd, isThere ? "hw/grader.ts" : "hw")), `call ${at}`).toBe(false);
        await runWhole(cwd, command);
        expect(contentsIn(cwd), `call ${at}`).toEqual(contentsIn(whole));
      });
    });
  });

  it.each(["SIGINT", "SIGTERM"])("leaves nothing of new --from after %s", async (signal) => {
    const cwd = scratchFolder(PROJECT);
    const before = namesIn(cwd);
    expect((await run(cwd, "new hw --from project", { at: 2, signal })).signal).toBe(signal);
    expect(namesIn(cwd)).toEqual(before);
  });

  it("has its draft removed by a new of another id", async () => {
    const cwd = scratchFolder();
    await run(cwd, "new hw", { at: 4, signal: "SIGKILL" });
    await runWhole(cwd, "new other");
    expect(readdirSync(cwd)).toEqual(["other"]);
  });

  it("costs no file that was put into the folder since", async () => {
    const [whole, cwd] = [1, 2].map(() => scratchFolder());
    const at = (await runWhole(whole, "new .")).at(-1);
    await run(cwd, "new .", { at, signal: "SIGKILL" });
    writeFiles(cwd, { "notes.txt": "mine" });
    expect((await run(cwd, "new .")).stderr).toContain("is not empty");
    expect(contentsIn(cwd)).toEqual([["notes.txt", "mine"]]);
  });

  it("is told from one that is still at work", async () => {
    const cwd = scratchFolder(PROJECT);
    const env = { FAULT: JSON.stringify({ at: 2, signal: "SIGSTOP" }) };
    const words = ["--import", DISK, cliPath, "new", "hw", "--from", "project"];
    const { child, finished } = start(process.execPath, words, { cwd, env });
    await expect.poll(() => namesIn(cwd).join(), { timeout: 200_000 }).toContain("draft");
    expect((await gradebox(["new", "other"], { cwd })).code).toBe(0);
    const waking = setInterval(() => child.kill("SIGCONT"), 100);
    const { code } = await finished.finally(() => clearInterval(waking));
    expect([code, readdirSync(cwd)]).toEqual([0, ["hw", "other", "project"]]);
    expect(existsSync(join(cwd, "hw/starter/README.md"))).toBe(true);
  });

  it("is not confused with a write in hand, whose draft another run has removed", async () => {
    const cwd = scratchFolder();
    const { code } = await run(cwd, "new hw", { kind: "swept", at: "hidden.ts", times: 2 });
    expect(code).toBe(0);
    expect(readFileSync(join(cwd, "hw/hidden.ts"), "utf8")).toContain("export default");
  });
});
