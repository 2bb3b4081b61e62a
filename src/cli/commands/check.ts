import { setTimeout as sleep } from "node:timers/promises";
import type { Failure } from "../../base/failure.js";
import type { CheckResult, ClassResults } from "../../base/results.js";
import { casualSeed } from "../../base/seeds.js";
import { requireOutputFile, writeOutput } from "../../base/storage/output.js";
import type { Foretell } from "../../checks/judges/check.js";
import type { CheckOutline } from "../../grading/assignment/types.js";
import { wantedBy } from "../../grading/assignment/wanted.js";
import { Reviewer } from "../../grading/reviewer.js";
import { selectChecks } from "../../grading/submission/select.js";
import type { Executor } from "../../grading/workers/jobs.js";
import { createPool } from "../../grading/workers/pool.js";
import { readFolder } from "../../intake/folder.js";
import { checkWork, hiddenChecksNote, type OwnWork } from "./check-work.js";
import { findWork, inKit } from "./find-work.js";

export interface CheckCommandOptions {
  assignment?: string;
  dir?: string;
  watch?: boolean;
  strength?: boolean;
  only?: string[];
  seed?: number;
  html?: string;
  junit?: string;
  /** Hears the quick checks' results before the slow ones run. */
  onResults?: (results: CheckResult[]) => void;
  /** Hears the first failure of a run that goes on for a while after it. */
  onFirstFailure?: (check: CheckOutline, failure: Failure) => void;
  /** With `watch`, hears that a run is starting. */
  onChange?: () => void;
}

export interface Checked {
  /** With one student. */
  results: ClassResults;
  footnotes: string[];
  written: string[];
}

/** Polling sees every editor's way of saving, on every system, and never walks node_modules. */
const WATCH_INTERVAL_MS = 300;
/** If all results come this soon after the first failure, that is not shown ahead of them. */
const PATIENCE_MS = { usual: 2_000, afterOverrun: 300 };

/** Runs the public checks on a student's own work: once, or with `watch` after every change. */
export async function* check(options: CheckCommandOptions): AsyncGenerator<Checked> {
  const { watch, only, seed = casualSeed() } = options;
  if (options.html) requireOutputFile(options.html, "page");
  if (options.junit) requireOutputFile(options.junit, "junit");
  const found = await findWork(options.assignment, options.dir);
  const { pack, folder, notes } = found.pack.recipe ? inKit(found) : { ...found, notes: [] };
  const selected = selectChecks(pack.outline, { only, publicOnly: true });
  const playsGames = !watch || options.strength || only;
  const checks = selected.filter(({ slow }) => playsGames || !slow);
  const footnotes = [notes, hiddenChecksNote(pack) ?? []].flat();
  if (checks.length < selected.length)
    footnotes.push("Strength games were left out. Add --strength to play them.");
  const written = [options.html, options.junit].flatMap((file) => file || []);
  const read = async (): Promise<OwnWork> => ({
    folder,
    ...(await readFolder(folder, wantedBy(pack), written)),
  });

  let firstFailure: NodeJS.Timeout | undefined;
  const foretell: Foretell = (id, failure) => {
    const failed = checks.find((each) => each.id === id);
    const patience = PATIENCE_MS[failure.cause?.kind === "overran" ? "afterOverrun" : "usual"];
    if (failed) firstFailure ??= setTimeout(options.onFirstFailure!, patience, failed, failure);
  };
  const pool = createPool(pack, {
    jobs: 1,
    jail: "if-possible",
    foretell: options.onFirstFailure && foretell,
  });
  const executor: Executor = {
    ...pool,
    run: (job) => pool.run(job).finally(() => clearTimeout(firstFailure)),
  };
  const reviewer = new Reviewer(pack.outline, pack.starter);
  try {
    for await (const work of watch ? changesOf(read) : [await read()]) {
      if (watch) options.onChange?.();
      firstFailure = undefined;
      const student = await checkWork(
        pack,
        executor,
        work,
        checks,
        seed,
        reviewer,
        options.onResults,
      );
      const results: ClassResults = {
        formatVersion: 1,
        assignment: pack.id,
        seed,
        students: [student],
      };
      if (options.html) {
        const { renderFeedbackHtml } =
          await import("../../gradebook/reports/student/feedback-html.js");
        const page = { title: pack.outline.title, outline: checks, student, sources: work.sources };
        writeOutput(
          options.html,
          "page",
          renderFeedbackHtml({ ...page, starter: pack.starter, note: footnotes.join(" ") }),
        );
      }
      if (options.junit) {
        const { formatJunit } = await import("../../gradebook/reports/junit.js");
        writeOutput(options.junit, "junit", formatJunit(results));
      }
      yield { results, footnotes, written };
    }
  } finally {
    await Promise.all([pool.close(), reviewer.close()]);
  }
}

async function* changesOf(read: () => Promise<OwnWork>): AsyncGenerator<OwnWork> {
  for (let seen = "", pause: number; ; await sleep(pause)) {
    const start = performance.now();
    const work = await read();
    const text = JSON.stringify(work);
    // A project with large pictures is slow to read, and must not keep a core busy.
    pause = Math.max(WATCH_INTERVAL_MS, 4 * (performance.now() - start));
    if (text === seen) continue;
    seen = text;
    yield work;
  }
}
