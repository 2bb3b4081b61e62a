// Runs a project's own TypeScript or ESLint on one submission. A config and its plugins are code
// that reads the student's text and may remember it, so each run has a jail of its own.
import { UserError, WorkerLost } from "../../base/errors.js";
import { isScriptFile } from "../../base/file-kinds.js";
import { groupBy } from "../../base/group-by.js";
import { readAsset } from "../../base/installation.js";
import { findProjectModule } from "../../base/module-paths.js";
import { V8_ERRORS } from "../../base/node/v8-errors.js";
import type { Sources } from "../../base/sources.js";
import { shorten } from "../../base/text/shorten.js";
import { belongsToTests, isSettingsFile } from "../../intake/test-files.js";
import { openJail } from "../../sandbox/jail/open-jail.js";
import type { JailedRun, JailEnding, JailPolicy } from "../../sandbox/jail/types.js";
import { isExcused, unrunnable, withoutTypeSwitches } from "../../source/analysis/defuse.js";
import {
  isUntouched,
  isWrongLanguage,
  reportOf,
  wrongLanguage,
} from "../../source/analysis/findings.js";
import {
  ABORTED,
  ANSWER_FILE,
  OWN_FOLDER,
  TASKS_FILE,
  type ToolAnswer,
  type ToolTask,
} from "../../source/analysis/jailed/protocol.js";
import { BEAT_MS } from "../../source/analysis/messages.js";
import {
  cpuSecondsFor,
  INSTALLED_MEMORY_MB,
  type Analysis,
  type AnalysisReport,
  type ToolPlace,
} from "../../source/analysis/types.js";
import type { Pack } from "../assignment/types.js";
import { instructorsContents, studentsContents, type ProjectContents } from "./layout.js";
import { packagesIn } from "./packages.js";

/** For loading the tool, its plugins and the packages' types, which is not the student's doing. */
const START_CPU_SECONDS = 20;
/** The clock is only a backstop, and allows this many times the CPU time. */
const CLOCK_FACTOR = 10;
const LIMITS = { memoryMb: INSTALLED_MEMORY_MB + 512, processes: 32, diskMb: 256, outputMb: 64 };
// Helper threads' time would be charged to the student.
const NODE_FLAGS = `--single-threaded-gc --max-old-space-size=${INSTALLED_MEMORY_MB} --max-semi-space-size=32`;
const ENVIRONMENT = {
  // Create React App's parser refuses to start without this.
  NODE_ENV: "development",
  // In CI, typescript-eslint would read each file from disk in place of the text that it is given.
  TSESTREE_SINGLE_RUN: "false",
};
const MOST_ERROR = 2_000;

/** The project without its hidden tests, and the paths of what the student wrote or changed. */
function layOut(
  pack: Pack,
  { installed }: Analysis,
  sources: Sources,
): { files: ProjectContents; judged: string[] } {
  const ours = instructorsContents(pack);
  for (const suite of Object.values(pack.materials))
    if (suite.kind === "suite" && !suite.isHidden)
      Object.assign(ours, instructorsContents(pack, suite));
  Object.assign(ours, installed!.settings);
  // A name with a line break could pass for another file's in what a compiler prints.
  const own = Object.entries(studentsContents(pack, sources)).filter(
    ([path]) => !Object.hasOwn(ours, path) && !isSettingsFile(path) && /^.*$/.test(path),
  );
  const judged = own
    .map(([path]) => path)
    .filter((path) => Object.hasOwn(sources.files, path))
    .filter((path) => !isUntouched(sources.files[path]!, pack.starter[path]));
  return { files: { ...Object.fromEntries(own), ...ours }, judged };
}

/** Each file goes to the nearest place above it. */
function tasksFor(places: ToolPlace[], paths: string[], { files }: Sources): ToolTask[] {
  const placeOf = (path: string): ToolPlace | undefined =>
    places
      .filter(({ folder }) => path.startsWith(`${folder}/`))
      .sort((a, b) => b.folder.length - a.folder.length)[0] ??
    places.find(({ folder }) => folder === ".");
  return [...groupBy(paths, placeOf)].flatMap(([place, own]) =>
    place ? { ...place, texts: Object.fromEntries(own.map((path) => [path, files[path]!])) } : [],
  );
}

async function endWithin(
  run: JailedRun,
  cpuSeconds: number,
  signal: AbortSignal,
): Promise<JailEnding | "late"> {
  const isLate = (): boolean => (run.usage()?.cpuSeconds ?? 0) > cpuSeconds;
  const watching = setInterval(() => (signal.aborted || isLate()) && run.stop(), BEAT_MS);
  const ending = await run.ended.finally(() => clearInterval(watching));
  if (signal.aborted) throw new UserError("The run was stopped.");
  // Where CPU time is unknown, the clock has to do.
  return isLate() || (ending.overran === "seconds" && !run.usage()) ? "late" : ending;
}

/** It rejects for a fault that may be no student's. */
export async function runProjectTool(
  pack: Pack,
  analysis: Analysis,
  sources: Sources,
  { policy, signal }: { policy: JailPolicy; signal: AbortSignal },
): Promise<AnalysisReport> {
  const { lint, installed, project } = analysis;
  const tool = `The project's ${lint ? "ESLint" : "TypeScript"}`;
  const packages = packagesIn(pack.installed!.folder, pack.project!.packageFolders);
  if (Object.keys(packages).length === 0)
    throw new UserError(`${tool} is not installed. Run "npm install".`);

  const { files, judged } = layOut(pack, analysis, sources);
  const defuse = lint ? unrunnable : withoutTypeSwitches;
  const tasks = tasksFor(installed!.places, judged, sources);
  const cpuSeconds = cpuSecondsFor(analysis, sources) + START_CPU_SECONDS * (tasks.length || 1);
  const run = (await openJail(policy)).start({
    files: {
      ...files,
      ...Object.fromEntries(judged.map((path) => [path, defuse(path, sources.files[path]!)])),
      [`${OWN_FOLDER}/main.cjs`]: readAsset("jailed/project-tools.cjs"),
      [TASKS_FILE]: JSON.stringify(tasks),
    },
    packages,
    tools: [],
    command: () => ({ line: `node ${NODE_FLAGS} ${OWN_FOLDER}/main.cjs`, env: ENVIRONMENT }),
    collect: [ANSWER_FILE],
    limits: { ...LIMITS, seconds: CLOCK_FACTOR * cpuSeconds },
  });
  const ending = await endWithin(run, cpuSeconds, signal);
  if (ending === "late") return { overran: "time" };
  if (ending.overran === "memoryMb" || ending.code === ABORTED) return { overran: "memory" };
  if (ending.overran) throw new WorkerLost(`${tool} passed the jail's limit on ${ending.overran}.`);

  // The folders of this machine mean nothing to a student, and differ from run to run.
  const plain = (text: string): string =>
    [...Object.entries(packages), [".", run.places.project] as const].reduce(
      (rest, [name, folder]) => rest.replaceAll(folder, name),
      text,
    );
  const written = ending.collected[ANSWER_FILE];
  const answer: ToolAnswer = written ? JSON.parse(written) : { error: ending.output };
  if ("error" in answer) {
    if (V8_ERRORS.stackOverflow.test(answer.error)) return { overran: "depth" };
    throw new UserError(`${tool} failed. ${shorten(plain(answer.error), MOST_ERROR)}`);
  }
  const untyped = judged.filter(
    (path) => !lint && isWrongLanguage(path, findProjectModule(project.solutionPaths, path) ?? ""),
  );
  const remarks = answer.outcomes
    .flatMap((outcome) => outcome.remarks)
    .filter(({ file }) => !(Object.hasOwn(files, file) && isOfTests(pack, file)))
    .filter(
      ({ file, line }) => !isExcused(line, sources.files[file] ?? "", pack.starter[file] ?? ""),
    )
    .map((remark) => ({ ...remark, message: plain(remark.message) }));
  // Two places may share a file.
  const distinct = new Map(remarks.map((remark) => [JSON.stringify(remark), remark]));
  const texts = Object.entries(files).map(([path, text]) => [path, String(text)] as const);
  return {
    ...reportOf([...untyped.map(wrongLanguage), ...distinct.values()], new Map(texts)),
    isIdle: judged.some(isScriptFile) && !answer.outcomes.some(({ hasChecked }) => hasChecked),
  };
}

function isOfTests({ materials }: Pack, path: string): boolean {
  const isIn = (each: Pack["materials"][string]): boolean =>
    each.kind === "suite" && each.testFiles.includes(path);
  return belongsToTests(path) || Object.values(materials).some(isIn);
}
