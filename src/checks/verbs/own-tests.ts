import type { Failure } from "../../base/failure.js";
import { missingFileFailure } from "../../source/bundle/unloadable.js";
import type { Check, CheckContext, CheckOptions, Verdict } from "../judges/check.js";
import type { CheckSet, Survey, SurveyContext } from "../judges/check-set.js";
import { suspectOf } from "../suites/blame.js";
import { guessRunner } from "../suites/guess-runner.js";
import { compileTests } from "../suites/isolate/compile-tests.js";
import { bundleSecret, Hunt } from "../suites/own-tests/hunt.js";
import type { FaultySolution, OwnTestsMaterial } from "../suites/own-tests/material.js";
import { cannotRun, needOf } from "../suites/own-tests/needs.js";
import { Practice } from "../suites/own-tests/practice.js";
import { testSideOf } from "../suites/own-tests/test-side.js";
import { explainMiss, nameOfTest, notesOn } from "../suites/own-tests/wording.js";
import type { Runner } from "../suites/types.js";
import { basicsOf } from "./make-check.js";
import { moduleName } from "./module-name.js";
import { checkOptions, requireChoice, type VerbOptions } from "./options.js";
import { RUNNERS } from "./suite.js";

export interface OwnTestsOptions extends Omit<CheckOptions, "points"> {
  /** The total, which the faults share. Without it a fault is worth 1. */
  points?: number;
  /** Adds small changes to the solution that your own tests catch: at most so many, or 10. */
  mutants?: boolean | number;
  /** For a file that imports none. It is guessed, unless given. */
  runner?: Runner;
}

const OPTIONS: VerbOptions<OwnTestsOptions> = { mutants: true, runner: true };
const USUAL_MUTANTS = 10;
const MOST_MUTANTS = 100;
const SURVEY_SEED = 1;

/** Makes a check of each wrong/<part>/<mistake>/, which a student's tests in `file` must catch. */
export function ownTests(file: string, options: OwnTestsOptions = {}): CheckSet {
  if (typeof file !== "string" || file.includes("*"))
    throw new Error(`ownTests takes the path of one file, such as "test/own.test.ts".`);
  checkOptions(file, options, OPTIONS);
  requireChoice(file, "runner", options.runner, RUNNERS);
  const mutants = options.mutants === true ? USUAL_MUTANTS : options.mutants || 0;
  if (!Number.isInteger(mutants) || mutants < 0 || mutants > MOST_MUTANTS)
    throw new Error(`"${file}" needs "mutants" to be true, or a count up to ${MOST_MUTANTS}.`);
  const { origin } = basicsOf(file, "", { ...options, points: options.points ?? 1 });
  const marker = new Marker(file, options.runner);

  return {
    request: { kind: "own tests", file: moduleName(file), mutants },
    origin,
    survey: (material: OwnTestsMaterial, context) => marker.survey(material, mutants, context),
    checks(material: OwnTestsMaterial, usualPart) {
      const check = (title: string, points: number, judge: Check["judge"]): Check => ({
        ...basicsOf(title, usualPart, { ...options, points }),
        ...{ kind: "own tests", origin, judge },
      });
      const { secret } = material;
      if (!secret) {
        const judge: Check["judge"] = (context) => marker.practise(material, context);
        return [["practice", check("your tests pass on your own code", 0, judge)]];
      }
      const faults = secret.isSurveyed ? secret.faults : [];
      if (secret.isSurveyed && faults.length === 0)
        throw new Error(`"${file}" has no wrong solution or mutant that tests can catch.`);
      const share = (options.points ?? faults.length) / faults.length;
      return faults.map((fault) => [
        fault.id,
        check(`catches a fault: ${fault.description}`, share, (context) =>
          marker.judge(material, fault, context),
        ),
      ]);
    },
  };
}

class Marker {
  readonly #module: string;

  constructor(
    private readonly file: string,
    private readonly runner: Runner | undefined,
  ) {
    this.#module = moduleName(file);
  }

  async judge(
    material: OwnTestsMaterial,
    fault: FaultySolution,
    context: CheckContext,
  ): Promise<Verdict> {
    const absence = this.#absence(context);
    if (absence) return { failure: absence };
    const hunt = await context.student.remember(this, () =>
      this.#hunt(material, context.sharedSeed(this.#module), context),
    );
    notesOn(hunt).forEach(context.note);
    const caught = await hunt.tryOn(fault);
    if (caught.by) return { note: `Caught by ${nameOfTest(caught.by)}.` };
    return { failure: explainMiss(hunt, caught) };
  }

  async practise({ subjects }: OwnTestsMaterial, context: CheckContext): Promise<Verdict> {
    const { student, sources, imports, seed } = context;
    const absence = this.#absence(context);
    if (absence) return { failure: absence };
    const side = testSideOf(sources, { file: this.#module, wanted: imports.wanted, subjects });
    const runner = this.runner ?? guessRunner(Object.values(side.files));
    const practice = new Practice(student, sources, side, runner, imports, subjects);
    const failure = await practice.failure(seed);
    if (failure) return { failure };
    const gaps = await practice.gaps(seed);
    gaps.forEach(context.note);
    const reach = gaps.length === 0 ? "They reach every line of it. " : "";
    return { note: `${reach}Grading runs them on solutions with faults.` };
  }

  /** Tries the instructor's own tests. A mutant that they miss may be right, and is dropped. */
  async survey(material: OwnTestsMaterial, most: number, context: SurveyContext): Promise<Survey> {
    const { right, faults: candidates } = material.secret!;
    const model = `solution/${this.file}`;
    const remarks: Survey["remarks"] = [];
    const fault = (text: string): unknown => remarks.push({ text, isFault: true });
    const hunt = this.#absence(context)
      ? undefined
      : await this.#hunt(material, SURVEY_SEED, context);
    for (const failure of hunt?.failures ?? []) {
      const suspect = suspectOf(failure);
      const need = needOf(failure) ?? (suspect?.kind === "lacks" ? suspect.what : undefined);
      if (need) throw cannotRun(model, need, failure.reason);
    }
    if (!hunt) fault(`There is no ${model}. Write it, to show that every fault can be caught.`);
    else if (hunt.loadFailure) fault(`${model} does not load. ${hunt.loadFailure.reason}`);
    for (const { test } of hunt?.setAside ?? [])
      fault(`${nameOfTest(test)} in ${model} fails on the solution.`);

    const faults: FaultySolution[] = [];
    let mutants = 0;
    for (const each of candidates) {
      if (each.isMutant && mutants === most) break;
      const { modules } = await bundleSecret(each.sources, context.imports);
      const broken = [...modules.values()].find((module) => module.kind === "broken");
      const caught = broken ? undefined : await hunt?.tryOn(each);
      if (each.isMutant) {
        // Any test catches a mutant that does not load, and one that loops costs each student a second.
        if (!caught?.by || !caught.isPlain) continue;
        const description = `small change ${++mutants}, which our test ${nameOfTest(caught.by)} catches`;
        faults.push({ ...each, description });
      } else if (broken) fault(`wrong/${each.id} is left out. ${broken.failure.reason}`);
      else {
        faults.push(each);
        if (hunt && !caught!.by)
          fault(`${model} misses wrong/${each.id}, so it may be that no student can catch it.`);
      }
    }
    return { material: { ...material, secret: { right, faults, isSurveyed: true } }, remarks };
  }

  #absence({ sources }: SurveyContext): Failure | undefined {
    if (this.#module in sources.entries) return undefined;
    return missingFileFailure(sources, this.#module, this.file);
  }

  async #hunt(material: OwnTestsMaterial, seed: number, context: SurveyContext): Promise<Hunt> {
    const { student, sources, imports } = context;
    const { right, faults } = material.secret!;
    const modules = Object.keys(right.entries);
    const layout = { file: this.#module, wanted: imports.wanted, modules };
    const side = testSideOf(sources, { ...layout, subjects: material.subjects });
    const { files } = side;
    const runner = this.runner ?? guessRunner(Object.values(files));
    const targets = { ...imports, wanted: { ...imports.wanted, files: modules } };
    const hunt = new Hunt(student, await compileTests({ runner, files }, targets), side, imports);
    await hunt.sift(right, faults, seed);
    return hunt;
  }
}
