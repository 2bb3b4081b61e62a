import { evaluateGrader, type Grader } from "../assignment/grader.js";
import type { Pack } from "../assignment/types.js";
import { SandboxedEntrant, type EntrantParts } from "../sandbox/entrant.js";
import { bundleSubmission, graderModules, type Bundle } from "../bundle/bundle.js";
import type { Sources } from "../intake/types.js";
import { StudentIsolate } from "../sandbox/student-isolate.js";

/** An assignment in a worker: what all jobs share, and the isolates of the job at hand. */
export class LoadedAssignment {
  readonly grader: Grader;
  readonly #common: Pick<EntrantParts, "graderModules" | "sharedFiles">;
  #solution: Promise<Bundle> | undefined;
  #players: Promise<[string, Bundle][]> | undefined;
  #isolates: StudentIsolate[] = [];

  constructor(readonly pack: Pack) {
    this.grader = evaluateGrader(pack.grader);
    const subjects = this.grader.checks.map(({ check }) => check.subject);
    const shared = subjects.filter((one) =>
      subjects.some(({ file, name }) => file === one.file && name !== one.name),
    );
    this.#common = {
      graderModules: graderModules(pack.provided, pack.adapters),
      sharedFiles: new Set(shared.map(({ file }) => file)),
    };
  }

  bundle(sources: Sources): Promise<Bundle> {
    return bundleSubmission(sources, this.pack.outline);
  }

  /** Undefined in a student's kit. */
  solution(): Promise<Bundle> | undefined {
    const { solution, outline } = this.pack;
    return solution && (this.#solution ??= bundleSubmission(solution, outline, "solution"));
  }

  /** Gives a submission an isolate of its own, until `clear`. */
  enter(label: string, bundle: Bundle, distort?: EntrantParts["distort"]): SandboxedEntrant {
    const isolate = new StudentIsolate();
    this.#isolates.push(isolate);
    return new SandboxedEntrant({ ...this.#common, label, isolate, bundle, distort });
  }

  async enterSources(label: string, sources: Sources): Promise<SandboxedEntrant> {
    return this.enter(label, await this.bundle(sources));
  }

  async enterPlayers(): Promise<Map<string, SandboxedEntrant>> {
    this.#players ??= Promise.all(
      this.pack.players.map(async ({ name, sources }) => [name, await this.bundle(sources)]),
    );
    return new Map(
      (await this.#players).map(([name, bundle]) => [name, this.enter(`player ${name}`, bundle)]),
    );
  }

  clear(): void {
    for (const isolate of this.#isolates.splice(0)) isolate.dispose();
  }
}
