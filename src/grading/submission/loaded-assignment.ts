import type { Sources } from "../../base/sources.js";
import { SandboxedEntrant, type EntrantParts } from "../../sandbox/host/entrant.js";
import type { Environment } from "../../sandbox/host/environment.js";
import { StudentIsolate } from "../../sandbox/host/student-isolate.js";
import { bundleSubmission, type Bundle } from "../../source/bundle/bundle.js";
import type { Modules } from "../../source/bundle/modules.js";
import { evaluateGrader, type Grader } from "../assignment/grader.js";
import type { Pack } from "../assignment/types.js";
import { withStarterCode } from "../project/layout.js";
import type { JobServices } from "./services.js";
import { WarmSubmissions, type Warm } from "./warm-submissions.js";

/** Entrants' bundles are kept after their isolates are gone, up to this many characters of source. */
const MOST_BUNDLED_LENGTH = 8_000_000;

const NO_SERVICES: JobServices = {
  analyse: () => Promise.reject(new Error("Only a pool has a checker.")),
  runTests: () => Promise.resolve(undefined),
};

/** An assignment in a worker: what all jobs share, and the isolates of the job at hand. */
export class LoadedAssignment {
  readonly grader: Grader;
  readonly #environment: Environment;
  readonly #warm = new WarmSubmissions();
  readonly #bundles = new Map<string, Bundle>();
  #bundledLength = 0;
  #solution: Promise<Bundle> | undefined;
  /** The entrants of the job at hand. One with a key keeps its isolate for later jobs. */
  #entered: (Warm & { entrant: SandboxedEntrant; key?: string })[] = [];

  constructor(
    readonly pack: Pack,
    private readonly Isolate = StudentIsolate,
    readonly services: JobServices = NO_SERVICES,
  ) {
    this.grader = evaluateGrader(pack.grader, pack.materials);
    const subjects = this.grader.checks.flatMap(({ check }) => check.subject ?? []);
    const shared = subjects.filter((one) =>
      subjects.some(({ file, name }) => file === one.file && name !== one.name),
    );
    this.#environment = {
      modules: new Map(Object.entries(pack.modules)) as Modules,
      provided: pack.outline.provided,
      sharedFiles: new Set(shared.map(({ file }) => file)),
      data: pack.data,
      limits: pack.limits,
    };
  }

  bundle(sources: Sources, owner?: "solution"): Promise<Bundle> {
    const { outline: wanted, packages, data, project } = this.pack;
    const whole = project ? withStarterCode(this.pack, sources) : sources;
    return bundleSubmission(whole, { wanted, packages, data, owner });
  }

  /** Undefined in a student's kit. */
  async solution(): Promise<Bundle | undefined> {
    const { solution } = this.pack;
    this.#solution ??= solution && this.bundle(solution, "solution");
    return this.#solution?.catch((error: unknown) => {
      this.#solution = undefined;
      throw error;
    });
  }

  /** Gives a submission an isolate of its own, until `clear`. */
  enter(label: string, bundle: Bundle, distort?: EntrantParts["distort"]): SandboxedEntrant {
    return this.#enter(label, this.#withIsolate(bundle), undefined, distort);
  }

  /** As `enter`, for code that later jobs will run too. Its isolate is kept for them. */
  async enterWarm(label: string, sources: Sources): Promise<SandboxedEntrant> {
    const key = WarmSubmissions.keyOf(sources);
    const warm = this.#warm.take(key) ?? this.#withIsolate(await this.#bundleOnce(key, sources));
    return this.#enter(label, warm, key);
  }

  async enterSolution(): Promise<SandboxedEntrant | undefined> {
    const bundle = await this.solution();
    const key = "solution";
    return bundle && this.#enter(key, this.#warm.take(key) ?? this.#withIsolate(bundle), key);
  }

  async enterPlayers(): Promise<Map<string, SandboxedEntrant>> {
    const players = new Map<string, SandboxedEntrant>();
    for (const { name, sources } of this.pack.players)
      players.set(name, await this.enterWarm(`player ${name}`, sources));
    return players;
  }

  evict(key: string): void {
    this.#warm.evict(key);
  }

  /** Ends a job. */
  clear(): void {
    for (const { entrant, key, ...warm } of this.#entered.splice(0)) {
      if (key === undefined) warm.isolate.dispose();
      else {
        entrant.closeSandboxes();
        this.#warm.keep(key, warm);
      }
    }
  }

  async #bundleOnce(key: string, sources: Sources): Promise<Bundle> {
    const known = this.#bundles.get(key);
    if (known) return known;
    const bundle = await this.bundle(sources);
    this.#bundledLength += JSON.stringify(sources).length;
    if (this.#bundledLength <= MOST_BUNDLED_LENGTH) this.#bundles.set(key, bundle);
    return bundle;
  }

  #withIsolate(bundle: Bundle): Warm {
    return { bundle, isolate: new this.Isolate(this.pack.limits.memoryMb) };
  }

  #enter(
    label: string,
    warm: Warm,
    key?: string,
    distort?: EntrantParts["distort"],
  ): SandboxedEntrant {
    const entrant = new SandboxedEntrant({
      ...warm,
      environment: this.#environment,
      label,
      distort,
    });
    this.#entered.push({ ...warm, entrant, key });
    return entrant;
  }
}
