import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { gradebox, startGradebox } from "../support/cli.js";
import { bearThat, classOf, QUICK_PARTS } from "../support/critters.js";
import { scratchFolder } from "../support/folders.js";

const patiently = { timeout: 60_000, interval: 50 };

function processes() {
  const lines = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" })
    .trim()
    .split("\n");
  const rows = lines.map((line) => /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)/.exec(line));
  return rows
    .filter((row) => !row[3].startsWith("Z"))
    .map(([, pid, parent, , args]) => ({ pid: +pid, parent: +parent, args }));
}

function descendants(root) {
  const all = processes();
  const tree = new Set([root]);
  for (const pid of tree) for (const row of all) if (row.parent === pid) tree.add(row.pid);
  return all.filter(({ pid }) => pid !== root && tree.has(pid));
}

/** Starts a run, and waits until its workers are compiling and running students' code. */
async function busyRun(source, ...flags) {
  const run = startGradebox([
    "grade",
    "critters",
    source,
    "--out",
    scratchFolder(),
    "--only",
    "Bear",
    ...flags,
  ]);
  const isCompiling = () => descendants(run.child.pid).some(({ args }) => args.includes("esbuild"));
  await vi.waitUntil(isCompiling, patiently);
  return { ...run, started: descendants(run.child.pid) };
}

describe.skipIf(process.platform === "win32")("workers", () => {
  const looping = classOf({
    a: bearThat("for (;;);"),
    b: bearThat("7n ** 10n ** 8n;"),
    c: bearThat("while (1);"),
  });

  it.each(["SIGINT", "SIGKILL"])("end with a command that gets %s", async (signal) => {
    const { child, finished, started } = await busyRun(looping);
    child.kill(signal);
    await finished;
    const survivors = () =>
      processes().filter(({ pid }) => started.some((each) => each.pid === pid));
    await vi.waitFor(() => expect(survivors()).toEqual([]), { timeout: 10_000 });
  });

  it.skipIf(process.platform !== "linux")(
    "get no environment but the path to libraries",
    async () => {
      vi.stubEnv("LD_LIBRARY_PATH", scratchFolder());
      const { child, finished, started } = await busyRun(looping).finally(vi.unstubAllEnvs);
      const worker = started.find(({ args }) => args.includes("worker.js"));
      const names = readFileSync(`/proc/${worker.pid}/environ`, "utf8").match(
        /(?<=^|\0)[^\0=]+(?==)/g,
      );
      child.kill("SIGKILL");
      await finished;
      expect(names.filter((name) => !name.startsWith("NODE_CHANNEL_"))).toEqual([
        "LD_LIBRARY_PATH",
      ]);
    },
  );

  /** Grades a right Bear, and sends `signal` to each of its first workers while they run it. */
  async function gradeWhile(signal, workers) {
    const slow = bearThat("for (let spin = 0, sum = 0; spin < 3e5; spin++) sum += spin;");
    const { child, finished } = await busyRun(classOf({ a: slow }), "--json");
    const hit = [];
    while (hit.length < workers) {
      const newWorker = () => {
        const all = descendants(child.pid);
        const isCompiling = (pid) =>
          all.some(({ args, parent }) => parent === pid && args.includes("esbuild"));
        // In a jail, a killed worker's compiler passes for a moment to the shell above it.
        return all.find(
          ({ pid, args }) =>
            args.startsWith(process.execPath) && isCompiling(pid) && !hit.includes(pid),
        );
      };
      const { pid } = await vi.waitUntil(newWorker, patiently);
      await sleep(150);
      process.kill(pid, signal);
      hit.push(pid);
    }
    const { stdout, stderr, code } = await finished;
    expect(processes().filter(({ pid }) => hit.includes(pid))).toEqual([]);
    return { student: JSON.parse(stdout).students[0], stderr, code };
  }

  it("cost no student a point when something else kills one after another", async () => {
    const { student } = await gradeWhile("SIGKILL", 3);
    expect(student.score).toBe(student.maxScore);
  });

  it("leave a student without a score when every one is killed", async () => {
    const { student, code } = await gradeWhile("SIGKILL", 6);
    expect([student.score, code]).toEqual([null, 2]);
    expect(student.checks[0].message).toMatch(/ended from outside/);
  });

  it("are replaced, with a message, when they are stopped", async () => {
    const { student, stderr } = await gradeWhile("SIGSTOP", 1);
    expect(student.score).toBe(student.maxScore);
    expect(stderr).toMatch(/no sign of life for 20 seconds/);
  });
});

it("prints the same bytes for one seed, with one worker or four, on a quiet machine or a loaded one", async () => {
  const run = async (jobs) => {
    const args = [
      "grade",
      "critters",
      "submissions/critters",
      "--only",
      QUICK_PARTS,
      "--seed",
      "7",
      "--json",
    ];
    return (await gradebox([...args, "--out", scratchFolder(), "--jobs", jobs])).stdout;
  };
  const quiet = await run("1");
  const load = [1, 2].map(() =>
    spawn(process.execPath, ["-e", "for (const end = Date.now() + 2e5; Date.now() < end; );"]),
  );
  const loaded = await run("4").finally(() => load.forEach((child) => child.kill()));
  expect(JSON.parse(quiet).students).toHaveLength(12);
  expect(loaded).toBe(quiet);
});
