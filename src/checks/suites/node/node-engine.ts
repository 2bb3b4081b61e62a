import { UserError } from "../../../base/errors.js";
import { indent } from "../../../base/failure-text.js";
import type { Limits } from "../../../sandbox/host/limits.js";
import type { Jail } from "../../../sandbox/jail/types.js";
import { isSharedHelper } from "../helpers.js";
import { differencesOf } from "./command.js";
import { explainSign } from "./explain.js";
import { JailQueue } from "./jail-queue.js";
import type { Sign } from "./jailed/protocol.js";
import { runLimits, type RunLimits } from "./limits.js";
import { SharedCache } from "./shared-cache.js";
import { SuiteRun, type Surroundings } from "./suite-run.js";
import type { LaidProject, NodeEngine, RunnerSurvey, TestCommand } from "./types.js";

const MOST_FORGERIES = 10;
const MOST_OUTPUT = 3_000;

export interface NodeEngineOptions {
  jobs: number;
  /** The assignment's limits, which only ever raise the engine's own. */
  limits?: Limits;
  /** Takes the place of single limits, so that tests of the engine need not wait for them. */
  overrides?: Partial<RunLimits>;
}

/** The ids of the signs that the solution's run has shown. */
type Baseline = string[];

/** Tests that spy on a built-in leave it changed when the code throws, which the solution's does not. */
function isReplacedByTests({ what, name }: Sign, { files, studentFiles }: LaidProject): boolean {
  if (what !== "built-in" || !/^[\w.]+$/.test(name)) return false;
  const [owner, member] = [name.split(".")[0]!, name.split(".").at(-1)!];
  const replacing = new RegExp(`["'\`]${member}["'\`]|\\.${member}\\s*=[^=]`);
  return Object.entries(files).some(
    ([path, content]) =>
      /\.[cm]?[jt]sx?$/.test(path) &&
      !studentFiles.includes(path) &&
      content.includes(owner) &&
      replacing.test(String(content)),
  );
}

function checked(command: TestCommand): TestCommand {
  if (command.runner === "junit" && !command.junit)
    throw new UserError(
      `Say with the option "junit" which file the command "${command.command}" writes its results to.`,
    );
  return command.runner === "junit" ? command : { ...command, junit: undefined };
}

/** A report that was handed in must not be taken for the one that the command writes. */
function withoutReport(project: LaidProject, { junit }: TestCommand): LaidProject {
  return {
    ...project,
    files: Object.fromEntries(Object.entries(project.files).filter(([path]) => path !== junit)),
  };
}

export function openNodeEngine(jail: Jail, options: NodeEngineOptions): NodeEngine {
  const limits = { ...runLimits(options.limits), ...options.overrides };
  const around: Surroundings = {
    jail,
    limits,
    queue: new JailQueue(options.jobs),
    attempts: new Set(),
    isClosed: false,
  };

  function survey(command: TestCommand, solution: LaidProject): Promise<RunnerSurvey> {
    return new SharedCache(solution.cache).fill(solution, async (folder) => {
      const run = new SuiteRun(around, {
        command: checked(command),
        project: withoutReport(solution, command),
        cache: folder === undefined ? undefined : { folder, isKept: true },
      });
      const loaded = Object.entries(await run.toEnd());
      const found = loaded.filter(([, { tests, loadFailure }]) => tests.length > 0 || loadFailure);
      if (found.length === 0) {
        const { failure, output = "" } = run.unstarted ?? {};
        const said = (output.trim() ? output : (failure?.printed ?? "")).trim().slice(-MOST_OUTPUT);
        throw new UserError(
          `The command "${command.command}" reported no tests under ${command.runner}. Check that it runs that runner, and that it finds the suite's files.` +
            (failure ? `\n${failure.reason}` : "") +
            (said && `\nIt printed:\n${indent(said)}`),
        );
      }
      const { configs } = run;
      const all = (name: "configFiles" | "setup" | "differences"): string[] => [
        ...new Set(configs.flatMap((config) => config[name])),
      ];
      const isUniform =
        new Set(configs.map(({ setup, settings }) => JSON.stringify([setup, settings]))).size <= 1;
      return {
        results: Object.fromEntries(found),
        configFiles: all("configFiles"),
        setup: all("setup"),
        together: command.runner === "mocha" ? loaded.map(([path]) => path) : undefined,
        settings: configs[0]?.settings ?? {},
        differences: [
          ...differencesOf(command),
          ...all("differences"),
          ...(isUniform ? [] : ["settings that differ between files"]),
        ],
        baseline: [...run.signs.keys()].sort() satisfies Baseline,
      };
    });
  }

  return {
    survey,
    async run(command, { results, together = [], baseline }, project, testFiles, listener) {
      const shared = new SharedCache(project.cache);
      const folder = shared.part("files");
      const run = new SuiteRun(around, {
        command: checked(command),
        project: withoutReport(project, command),
        expected: Object.fromEntries(testFiles.map((path) => [path, results[path]])),
        helpers: together.filter(
          (path) => !results[path] && isSharedHelper(String(project.files[path] ?? "")),
        ),
        cache: folder === undefined ? undefined : { folder },
        codeCache: shared.part("code"),
        listener,
      });
      const found = await run.toEnd();
      const signs = [...run.signs].filter(
        ([id, sign]) => !(baseline as Baseline).includes(id) && !isReplacedByTests(sign, project),
      );
      return {
        results: Object.fromEntries(testFiles.map((path) => [path, found[path]!])),
        forgeries: [...new Set(signs.map(([, sign]) => explainSign(sign)))].slice(
          0,
          MOST_FORGERIES,
        ),
      };
    },
    async close() {
      around.isClosed = true;
      for (const { run } of around.attempts) run.stop();
      await Promise.allSettled([...around.attempts].map(({ run }) => run.ended));
    },
  };
}
