// The thread in which the tools run. The process around it holds it to its limits.
import { parentPort } from "node:worker_threads";
import { messageOf } from "../../base/errors.js";
import { V8_ERRORS } from "../../base/node/v8-errors.js";
import { reportOf, type BareFinding } from "./findings.js";
import { SubmissionLinter } from "./lint.js";
import type { FromThread, ToChecker } from "./messages.js";
import { Programs } from "./program.js";
import { AnalysedSubmission } from "./submission.js";
import { requireVersions } from "./tools.js";
import { proveSettings, typeErrors } from "./type-errors.js";
import type { Analysis, ProjectSettings } from "./types.js";

type Tool = (submission: AnalysedSubmission) => BareFinding[] | Promise<BareFinding[]>;

const tell = (message: FromThread): void => parentPort!.postMessage(message);
const onFile = (file: string): void => tell({ kind: "working", file });
const started = new Map<number, { analysis: Analysis; tool: Promise<Tool> }>();
/** Types and lint of one assignment share the parsed libraries. */
const programsBySettings = new Map<string, Programs>();

function programsOf(project: ProjectSettings): Programs {
  const key = JSON.stringify(project);
  if (!programsBySettings.has(key)) {
    const programs = new Programs(project);
    proveSettings(
      programs,
      new AnalysedSubmission(project, { files: {}, entries: {}, problems: {} }),
    );
    programsBySettings.set(key, programs);
  }
  return programsBySettings.get(key)!;
}

/** Loads and parses all that every submission needs, which is charged to none. */
async function start({ project, lint, tools }: Analysis): Promise<Tool> {
  requireVersions(tools);
  let programs: Programs | undefined;
  const getPrograms = (): Programs => (programs ??= programsOf(project));
  const linter = lint && (await SubmissionLinter.open(lint, project, getPrograms));
  if (!linter || linter.needsTypes) getPrograms();
  return (submission) =>
    linter ? linter.lint(submission, onFile) : typeErrors(getPrograms(), submission, onFile);
}

async function answer({ key, analysis: given, sources }: ToChecker): Promise<FromThread> {
  if (given) started.set(key, { analysis: given, tool: start(given) });
  const { analysis, tool } = started.get(key)!;
  const run = await tool;
  tell({ kind: "working" });
  const submission = new AnalysedSubmission(analysis.project, sources);
  try {
    return { kind: "report", report: reportOf(await run(submission), submission.texts) };
  } catch (error) {
    // A tool that was stopped midway may have left its shared state midway too.
    if (V8_ERRORS.stackOverflow.test(messageOf(error))) return { kind: "overran", of: "depth" };
    return { kind: "error", error: messageOf(error), isSpoilt: true };
  }
}

parentPort!.on("message", (message: ToChecker) => {
  answer(message).then(tell, (error: unknown) => tell({ kind: "error", error: messageOf(error) }));
});
