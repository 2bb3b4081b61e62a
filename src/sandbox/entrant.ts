import type { Bundle, BundledModule } from "../bundle/bundle.js";
import { lentModuleId, withStandIns, type StandIns } from "../bundle/stand-ins.js";
import type { Failure } from "./failure.js";
import { StudentFault } from "./fault.js";
import { PRINT_LIMIT, SANDBOX_CPU_SECONDS } from "./limits.js";
import type { StudentIsolate } from "./student-isolate.js";
import { GuestContext } from "./guest-context.js";
import { deriveSeed } from "../seeds.js";
import { OpenSandbox, type Distortion } from "./open-sandbox.js";
import type { Export } from "./subject.js";
import type { Entrant, OpenOptions } from "./types.js";

export interface CheckOpenOptions extends OpenOptions {
  forbidden?: string[];
  /**
   * It makes few calls, so a new context would be most of its cost. It may then load afresh into
   * the context that the same file last left clean.
   */
  isBrief?: boolean;
}

export interface EntrantParts {
  /** Tells this entrant's sandboxes from those of others in the same job. */
  label: string;
  isolate: StudentIsolate;
  bundle: Bundle;
  graderModules: Map<string, BundledModule>;
  /** Files that hold more than one graded export. */
  sharedFiles: Set<string>;
  distort?: Distortion;
  standIns?: StandIns;
}

export class SandboxedEntrant implements Entrant {
  /** Results that several checks share, such as the games behind a ladder of tiers. */
  readonly memo = new Map<object, unknown>();
  readonly modules: Map<string, BundledModule>;
  readonly #parts: EntrantParts;
  /** Finding one costs a second and a worker, so each is found only once. */
  readonly #hangsWhileLoading = new Map<string, StudentFault>();
  readonly #spares = new Map<string, GuestContext>();
  #scope = "";
  #opened = 0;
  #tracked: OpenSandbox<unknown>[] | undefined;

  constructor(parts: EntrantParts) {
    this.#parts = parts;
    this.modules = new Map([...parts.bundle.modules, ...parts.graderModules]);
  }

  /** Numbers sandboxes from here on, so that one check's course cannot shift another's keys. */
  enterScope(scope: string): void {
    this.#scope = scope;
    this.#opened = 0;
    this.#tracked = undefined;
  }

  /** A list that gains every sandbox opened from now until the scope ends. */
  trackSandboxes(): readonly OpenSandbox<unknown>[] {
    return (this.#tracked = []);
  }

  withStandIns(solution: Bundle, standIns: StandIns): SandboxedEntrant {
    const label = `${this.#parts.label} ${JSON.stringify(standIns)}`;
    const bundle = withStandIns(this.#parts.bundle, solution, standIns);
    return new SandboxedEntrant({ ...this.#parts, label, bundle, standIns });
  }

  /** A hidden check's inputs must not linger where a public check could print them. */
  dropSpares(): void {
    for (const context of this.#spares.values()) context.release();
    this.#spares.clear();
  }

  open<Type>(subject: Export<Type>, options: CheckOpenOptions): OpenSandbox<Type> {
    const hang = this.#hangsWhileLoading.get(subject.file);
    if (hang) throw hang;
    const spare = options.isBrief ? this.#spares.get(subject.file) : undefined;
    if (spare) this.#spares.delete(subject.file);
    try {
      if (spare && !spare.isGone) return this.#openIn(spare, subject, options);
    } catch (error) {
      // Code may refuse to load twice, for a trace of the first time that the audit cannot see.
      if (!(error instanceof StudentFault) || error.event.kind === "overran") throw error;
    }
    return this.#openIn(new GuestContext(this.#parts.isolate), subject, options);
  }

  #openIn<Type>(
    context: GuestContext,
    subject: Export<Type>,
    options: CheckOpenOptions,
  ): OpenSandbox<Type> {
    const { label, sharedFiles, standIns, distort } = this.#parts;
    const { isBrief, forbidden = [] } = options;
    const sandbox = new OpenSandbox(subject, {
      context,
      keep: isBrief ? (clean) => this.#spares.set(subject.file, clean) : undefined,
      modules: this.modules,
      entrant: this,
      key: deriveSeed(this.#opened++, label, this.#scope) || 1,
      cpuSeconds: options.cpuSeconds ?? SANDBOX_CPU_SECONDS,
    });
    try {
      sandbox.begin(options.seed, PRINT_LIMIT);
      sandbox.load({
        entry: `graded:${subject.file}`,
        exportName: subject.name,
        isOnlyExport: !sharedFiles.has(subject.file),
        adapter: adapterOf(subject, this.modules),
        constants: constantsOf(subject, this.#parts.graderModules),
        lent: (standIns?.functions ?? []).map(({ file, name }) => ({
          module: lentModuleId(file),
          name,
        })),
        hideSource: standIns !== undefined,
        forbidden,
      });
    } catch (error) {
      if (error instanceof StudentFault) {
        if (error.event.kind === "overran" && error.whileLoading)
          this.#hangsWhileLoading.set(subject.file, error);
        error.failure = { ...error.failure, printed: sandbox.printed || undefined };
      }
      sandbox.close();
      throw error;
    }
    sandbox.distort = distort;
    this.#tracked?.push(sandbox);
    return sandbox;
  }

  fault(failure: Failure | string): StudentFault {
    const details = typeof failure === "string" ? { reason: failure } : failure;
    return new StudentFault(details, this, { kind: "judged" });
  }
}

function constantsOf({ options }: Export, modules: Map<string, BundledModule>): object {
  const unknown = Object.keys(options.constants ?? {}).find(
    (name) => !modules.has(`provided:${name}`),
  );
  if (unknown) throw new Error(`"constants" names ${unknown}, which is not a provided module.`);
  const ids = [...modules.keys()].filter((id) => id.startsWith("provided:"));
  return Object.fromEntries(
    ids.map((id) => [id, options.constants?.[id.replace("provided:", "")] ?? {}]),
  );
}

function adapterOf(
  { options }: Export,
  modules: Map<string, BundledModule>,
): [module: string, name: string] | null {
  if (options.through === undefined) return null;
  const [file, name] = options.through.split(".");
  if (!name || !modules.has(`adapter:${file}`)) {
    throw new Error(
      `"${options.through}" must name a file in adapters/ and its export, as "file.name".`,
    );
  }
  return [`adapter:${file}`, name];
}
