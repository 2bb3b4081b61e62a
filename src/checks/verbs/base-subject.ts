import type { Export, SubjectOptions } from "../../sandbox/host/subject.js";
import { show } from "../../sandbox/values/show.js";
import { generatedCases, type Cases, type Given } from "../judges/cases.js";
import type { Check, CheckOptions } from "../judges/check.js";
import type { LikenessOptions } from "../judges/like-solution.js";
import { judgeAsReferee, type RefereeOptions } from "../judges/referee.js";
import { searchForFailure, type Search } from "../judges/smallest-failure.js";
import { judgeStrength, type StrengthOptions } from "../judges/strength.js";
import { refuseAsync, type Trial } from "../judges/trial.js";
import { makeCheck } from "./make-check.js";
import { moduleName } from "./module-name.js";
import { checkOptions, type VerbOptions } from "./options.js";

export interface ScenarioOptions<Type, Inputs extends unknown[]> extends CheckOptions {
  /** Generated inputs for `run`. Without them it runs once. */
  given?: Given<Inputs>;
  runs?: number;
  /** Inputs that are always tried, before the generated ones. */
  examples?: NoInfer<Inputs>[];
  /** Gives every run a new context, as a new game gets. Long runs are also faster in one. */
  fresh?: boolean;
  /** Keeps more of what is printed, because `run` judges it. */
  prints?: boolean;
  run(trial: Trial<Type>, ...inputs: Inputs): void;
}

const SCENARIO: VerbOptions<ScenarioOptions<unknown, []>> = {
  given: true,
  runs: true,
  examples: true,
  fresh: true,
  prints: true,
  run: true,
};
const REFEREE: VerbOptions<RefereeOptions> = { run: true, tries: true, watches: true };
const STRENGTH: VerbOptions<StrengthOptions> = {
  games: true,
  range: true,
  atLeast: true,
  atMost: true,
  zeroAt: true,
  standardError: true,
  maxGames: true,
  describe: true,
};
export const LIKENESS: VerbOptions<LikenessOptions> = {
  tolerance: true,
  prints: true,
  yields: true,
};

export function ruleTitle(builtIns: string | string[]): string {
  return `doesn't call ${[builtIns].flat().join(" or ")}`;
}

export function showArguments(args: unknown[]): string {
  return args.map((argument) => show(argument)).join(", ");
}

/** The verbs that functions and classes share. */
export abstract class BaseSubject<Type> implements Export<Type> {
  abstract readonly kind: "function" | "class";
  declare readonly type?: Type;

  readonly file: string;

  constructor(
    file: string,
    readonly name: string,
    readonly options: SubjectOptions,
  ) {
    this.file = moduleName(file);
  }

  abstract showCall(member: string, args: unknown[]): string;

  /** Any calls in any order, written like an ordinary test. */
  scenario<Inputs extends unknown[] = []>(
    title: string,
    options: ScenarioOptions<Type, Inputs>,
  ): Check {
    checkOptions(title, options, SCENARIO);
    const { given, runs, examples, fresh, prints } = options;
    return this.search<Inputs>(title, options, {
      cases: generatedCases(
        { given: given ?? ([] as never), runs, examples },
        given ? undefined : 1,
      ),
      fresh,
      live: true,
      judgesPrinting: prints,
      run(trial, inputs) {
        try {
          refuseAsync(options.run(trial, ...inputs));
        } catch (error) {
          throw trial.explainMisuse(error) ?? error;
        }
      },
    });
  }

  /** Opens sandboxes of its own, as a game does. Nothing is shrunk, so it explains its own failures. */
  referee(title: string, options: RefereeOptions): Check {
    checkOptions(title, options, REFEREE);
    return makeCheck(this, title, options, judgeAsReferee(options));
  }

  /** A tier of points for playing well. With `zeroAt`, a player who falls short earns a share. */
  strength(title: string, options: StrengthOptions): Check {
    checkOptions(title, options, STRENGTH);
    return makeCheck(this, title, options, judgeStrength(options), "strength");
  }

  protected search<Input>(title: string, options: CheckOptions, plan: Search<Type, Input>): Check {
    const kind = plan.forbidden ? "rule" : "calls";
    const judge: Check["judge"] = (context) =>
      searchForFailure({ ...plan, subject: this }, context);
    return makeCheck(this, title, options, judge, kind);
  }

  protected forbidding<Input>(
    builtIns: string | string[],
    options: CheckOptions,
    cases: Cases<Input>,
    run: Search<Type, Input>["run"],
  ): Check {
    const forbidden = [builtIns].flat();
    for (const path of forbidden) {
      const target = path
        .split(".")
        .reduce<unknown>((owner, name) => Object(owner)[name], globalThis);
      if (typeof target !== "function") throw new Error(`${path} is not a built-in function.`);
    }
    return this.search(ruleTitle(builtIns), options, { cases, run, forbidden });
  }
}
