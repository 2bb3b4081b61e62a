// Runs in each Node process of a command whose runner is unknown, and that writes JUnit XML.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, join } from "node:path";
import { canary, guardInstalledChai, guardModules } from "./assertions.js";
import { checkAll, guardRealm } from "./guard.js";
import { currentFrames, fail } from "./reporting.js";
import {
  callSites,
  existsSync,
  isStudentCalling,
  laidPath,
  note,
  plan,
  project,
  readFileSync,
  send,
  setInterval,
  wrap,
  type Fields,
} from "./session.js";

const WRITERS = /^(open|write|append|copy|cp|rename|link|symlink|createWriteStream|exec|spawn)/;

/** Notes who names the report or prints a part of one. The solution's run shows who should. */
function watchWriters(name: string): void {
  function noteWriter(method: string, call: () => unknown, args: Fields[]): unknown {
    const words = args
      .slice(0, 2)
      .flat()
      .filter((each) => typeof each === "string" || each instanceof URL || Buffer.isBuffer(each))
      .join();
    if (words.includes(name) || words.includes("<testcase")) {
      const files = callSites(8).map((site) => site.getFileName() ?? "");
      const caller = files.find((file) => file !== __filename && !/^(node:|$)/.test(file)) ?? "";
      note(
        "report",
        method,
        isStudentCalling() ? "student" : (laidPath(caller) ?? caller.replace(/.*node_modules/, "")),
      );
    }
    return call();
  }
  for (const owner of [fs, fs.promises, childProcess] as Fields[])
    for (const key of Object.keys(owner))
      if (WRITERS.test(key)) wrap(owner, key, (call, args) => noteWriter(key, call, args));
  for (const stream of [process.stdout, process.stderr])
    wrap(stream, "write", (write, [text]) =>
      String(text).includes("<testcase") ? noteWriter("print", write, [text!]) : write(),
    );
  syncBuiltinESMExports();
}

export function joinUnknownRunner(): void {
  const report = join(project, plan.junit!);
  watchWriters(basename(report));
  guardModules();
  guardRealm(globalThis);
  guardInstalledChai();
  wrap(process, "exit", (exit, [code]) => {
    if (isStudentCalling()) send({ kind: "exit", code: Number(code ?? 0), stack: currentFrames() });
    return exit();
  });
  function check(): void {
    checkAll();
    try {
      canary();
      note("canary", "");
    } catch {
      // This is the test that must fail.
    }
  }
  process.on("exit", check);
  // A runner that starts a process for each file would report only that the process has failed.
  process.on("uncaughtExceptionMonitor", (error: Fields) => {
    const file = laidPath(process.argv[1] ?? "");
    if (file && (error?.name === "SyntaxError" || /MODULE_NOT_FOUND/.test(error?.code)))
      fail("load", file, error);
  });
  // A server that is still open would keep the command from ending.
  let before = "";
  setInterval(() => {
    const text = existsSync(report) ? readFileSync(report, "utf8") : "";
    if (text === before && /<\/testsuites?>\s*$/.test(text)) {
      check();
      send({ kind: "done" });
    }
    before = text;
  }, 1_000).unref();
}
