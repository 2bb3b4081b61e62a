// Runs a project's tests under its own runner, to learn what they are and whether they can be trusted.
import { UserError } from "../../base/errors.js";
import type { SuiteSurvey, TestPlace } from "../../checks/suites/material.js";
import { fullName, isNamedBy } from "../../checks/suites/names.js";
import type {
  LaidProject,
  NodeEngine,
  RunnerSurvey,
  TestCommand,
} from "../../checks/suites/node/types.js";
import type { ProjectFiles } from "../../grading/assignment/project-files.js";
import { isInstructors } from "../../grading/project/ownership.js";

/** Quick tests are run this often, since a random number of them may well be the same twice. */
const MOST_RUNS = 5;
const PATIENCE_MS = 10_000;

export interface Trial {
  command: TestCommand;
  files: ProjectFiles;
  survey: RunnerSurvey;
  passed: TestPlace[];
  skipped: TestPlace[];
  failed: SuiteSurvey["failed"];
}

export class Trials {
  constructor(
    private readonly engine: NodeEngine,
    private readonly packages: LaidProject["packages"],
    /** The names of the tests that do not count. */
    readonly leaveOut: string[],
  ) {}

  laid(files: ProjectFiles): LaidProject {
    const studentFiles = files.paths.filter((path) => !isInstructors(path, files));
    return { files: files.contents(), studentFiles, packages: this.packages };
  }

  async run(command: TestCommand, files: ProjectFiles): Promise<Trial> {
    const survey = await this.engine.survey(command, this.laid(files));
    const trial: Trial = { command, files, survey, passed: [], skipped: [], failed: [] };
    const counts = (test: TestPlace): boolean =>
      !this.leaveOut.some((name) => isNamedBy(name, test));
    for (const [file, { loadFailure, tests }] of Object.entries(survey.results)) {
      if (loadFailure && counts({ file, titles: [] }))
        trial.failed.push({ file, titles: [], failure: loadFailure });
      for (const { titles, line, outcome } of tests) {
        const test = { file, titles, line };
        if (!counts(test)) continue;
        if (outcome.kind === "failed") trial.failed.push({ ...test, failure: outcome.failure });
        else trial[outcome.kind].push(test);
      }
    }
    return trial;
  }

  /** The trial of the first command that passes. If none does, the last one's is the most telling. */
  async best(commands: TestCommand[], files: ProjectFiles): Promise<Trial> {
    for (const command of commands.slice(0, -1)) {
      const trial = await this.run(command, files).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
      });
      if (trial && trial.failed.length === 0 && trial.passed.length > 0) return trial;
    }
    return this.run(commands.at(-1)!, files);
  }

  /** Refuses tests whose titles, number or verdicts change from one run to the next. */
  async requireSteady(first: Trial): Promise<void> {
    const started = Date.now();
    for (let runs = 1; runs < MOST_RUNS && Date.now() - started < PATIENCE_MS; runs++) {
      const again = await this.run(first.command, first.files);
      const [before, now] = [first, again].map(({ passed }) => passed.map(fullName)) as [
        string[],
        string[],
      ];
      const countIn = (names: string[], name: string): number =>
        names.filter((each) => each === name).length;
      const changed = [...before, ...now].find(
        (name) => countIn(before, name) !== countIn(now, name),
      );
      if (changed === undefined) continue;
      throw new UserError(
        `The solution does not pass the same tests on every run, so marks would depend on luck. One that comes and goes is:\n  ${changed}\n` +
          "Give the tests fixed titles and inputs, or name their group or their file with --leave-out.",
      );
    }
  }
}
