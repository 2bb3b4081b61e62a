import { setTimeout as sleep } from "node:timers/promises";
import type { CheckOutline, Pack } from "../../assignment/types.js";
import { wantedBy } from "../../assignment/wanted.js";
import { selectChecks } from "../../grading/select.js";
import type { ClassResults, StudentResult } from "../../grading/types.js";
import { readFolder } from "../../intake/folder.js";
import { formatChecks, formatSummary } from "../../report/check-terminal.js";
import { casualSeed, checkWork, hiddenChecksNote, type OwnWork } from "../../run/check.js";
import { requireOutputFile, writeOutput, type OutputKind } from "../../storage/output.js";
import type { Executor } from "../../work/jobs.js";
import { createPool } from "../../work/pool.js";
import { findWork } from "../find-work.js";
import { printJson, warn } from "../output.js";

export interface CheckFlags {
  watch?: boolean;
  strength?: boolean;
  only?: string[];
  seed?: number;
  html?: string;
  junit?: string;
  json?: boolean;
}

interface Run {
  pack: Pack;
  pool: Executor;
  checks: CheckOutline[];
  seed: number;
  flags: CheckFlags;
  footnotes: string[];
}

/** Polling sees every editor's way of saving, on every system, and never walks node_modules. */
const WATCH_INTERVAL_MS = 300;

export async function check(
  first: string | undefined,
  second: string | undefined,
  flags: CheckFlags,
): Promise<void> {
  if (flags.html) requireOutputFile(flags.html, "page");
  if (flags.junit) requireOutputFile(flags.junit, "junit");
  const { pack, folder } = await findWork(first, second);
  const selected = selectChecks(pack.outline, { only: flags.only, publicOnly: true });
  const playsGames = !flags.watch || flags.strength || flags.only;
  const checks = selected.filter(({ slow }) => playsGames || !slow);
  const footnotes = [hiddenChecksNote(pack) ?? []].flat();
  if (checks.length < selected.length)
    footnotes.push("Strength games were left out. Add --strength to play them.");
  const pool = createPool(pack, { jobs: 1 });
  const run = { pack, pool, checks, seed: flags.seed ?? casualSeed(), flags, footnotes };
  const read = async (): Promise<OwnWork> => ({
    folder,
    ...(await readFolder(folder, wantedBy(pack))),
  });
  try {
    if (flags.watch) return await watch(run, read);
    const { status, checks: results } = await checkOnce(run, await read());
    const hasPassed = results.every((result) => result.status === "passed");
    process.exitCode = status === "grader-error" ? 2 : hasPassed ? 0 : 1;
  } finally {
    await pool.close();
  }
}

async function checkOnce(
  { pack, pool, checks, seed, flags, footnotes }: Run,
  work: OwnWork,
): Promise<StudentResult> {
  const student = await checkWork(pool, work, checks, seed, (results) => {
    if (!flags.json) process.stdout.write(formatChecks(results));
  });
  const results: ClassResults = {
    formatVersion: 1,
    assignment: pack.id,
    seed,
    students: [student],
  };
  if (flags.json) {
    printJson(results);
    footnotes.forEach(warn);
  } else process.stdout.write(formatSummary(student, footnotes));
  if (flags.html) {
    const { renderFeedbackHtml } = await import("../../report/feedback-html.js");
    const note = footnotes.join(" ");
    save(
      flags.html,
      "page",
      renderFeedbackHtml({ title: pack.outline.title, student, sources: work.sources, note }),
    );
  }
  if (flags.junit)
    save(flags.junit, "junit", (await import("../../report/junit.js")).formatJunit(results));
  return student;
}

function save(file: string, kind: OutputKind, content: string): void {
  writeOutput(file, kind, content);
  warn(`Wrote ${file}`);
}

async function watch(run: Run, read: () => Promise<OwnWork>): Promise<never> {
  for (let seen = ""; ; await sleep(WATCH_INTERVAL_MS)) {
    const work = await read();
    if (JSON.stringify(work) === seen) continue;
    seen = JSON.stringify(work);
    console.clear();
    await checkOnce(run, work);
    process.stdout.write("Watching for changes. Ctrl-C stops.\n");
  }
}
