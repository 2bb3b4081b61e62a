// What one run of test files has met that it would not meet under Node.
import { posix } from "node:path";
import { quotedIn, type Failure, type Suspect } from "../../../base/failure.js";
import { groupBy } from "../../../base/group-by.js";
import { foldName, isCodeFile, moduleKey } from "../../../base/module-paths.js";
import { V8_ERRORS } from "../../../base/node/v8-errors.js";
import { shorten } from "../../../base/text/shorten.js";
import {
  reachable,
  type CodeModule,
  type ModuleId,
  type Modules,
} from "../../../source/bundle/modules.js";
import { gravest, suspectOf } from "../blame.js";
import { telltaleIn } from "./telltales.js";

const PROJECT = "/project/";
const MOST_PENDING = 5_000;
const OF_THE_MACHINE = /^\/(bin|dev|etc|lib|proc|sys|usr)\//;
const OF_ANY_PROJECT = /^(package\.json$|node_modules\/)/;
/** A runner's transforms may let code import a style sheet, a picture or the like. */
const TRANSFORMED = /\.([jt]sx|vue|svelte|s?css|less|html|svg|png|jpe?g|gif|txt|csv|md|ya?ml)$|\?/i;
/** No code of the student's has run after these, or none that bears on them. */
const UNLOADED = ["syntax-error", "missing-file", "unresolved-import"];

const lacks = (what: string): Suspect => ({ kind: "lacks", what: shorten(what, 100) });

/** The code under test that these test files lead to. */
export function codeBehind(modules: Modules, entries: ModuleId[]): [ModuleId, CodeModule][] {
  return [...reachable(modules, entries)].flatMap((id) => {
    const module = /^(graded|student|solution):/.test(id) ? modules.get(id) : undefined;
    return module?.kind === "code" ? [[id, module]] : [];
  });
}

export class Suspects {
  hasReadSource: true | undefined;
  #met: Suspect | undefined;
  #pending: [kind: string, what: string][] = [];
  readonly #inText = new Map<string, Suspect | undefined>();
  #paths: string[] | undefined;
  #byKey: Map<string, string[]> | undefined;

  constructor(
    private readonly modules: Modules,
    /** Gives the code behind a test file. */
    private readonly codeOf: (file: string) => [ModuleId, CodeModule][],
    /** Lists the real project's files that the isolate's disk lacks. */
    private readonly listPaths: () => string[],
  ) {}

  /** The guest's word is untrusted, and can only cast doubt on a failure. */
  hear(kind: string, what: string): void {
    if (kind === "source") this.hasReadSource = true;
    if (this.#pending.length < MOST_PENDING) this.#pending.push([kind, what.slice(0, 1_000)]);
  }

  /** All that was met so far, for a result that holds no failure of its own. */
  soFar(file: string): Suspect | undefined {
    if (!this.#inText.has(file)) this.#inText.set(file, this.#findInText(file));
    return gravest(this.#weighed(), this.#inText.get(file));
  }

  /** Later tests may lean on what this one failed to do, so its suspect is theirs too. */
  behind(failure: Failure, file: string): Suspect | undefined {
    const met = UNLOADED.includes(failure.cause?.kind ?? "") ? this.#weighed() : this.soFar(file);
    const suspect = gravest(met, this.#circleBehind(failure, file));
    this.#met = gravest(this.#met, suspectOf({ ...failure, suspect }));
    return suspect;
  }

  #weighed(): Suspect | undefined {
    for (const notice of this.#pending.splice(0))
      if (this.#met?.kind !== "lacks") this.#met = gravest(this.#met, this.#weigh(...notice));
    return this.#met;
  }

  get #known(): string[] {
    return (this.#paths ??= this.listPaths());
  }

  #weigh(kind: string, what: string): Suspect | undefined {
    if (kind === "lacks" || kind === "limit") return { ...lacks(what), kind };
    if (kind === "source") return { kind: "limit", what: "a function's source" };
    if (kind === "module") return this.#weighModule(what as ModuleId);
    if (OF_THE_MACHINE.test(`${what}/`)) return lacks(`the ${kind} ${what}`);
    if (!`${what}/`.startsWith(PROJECT)) return undefined;
    const path = what.slice(PROJECT.length);
    const isReal =
      kind === "file"
        ? this.#known.includes(path)
        : this.#known.some((each) => path === "" || each.startsWith(`${path}/`));
    return isReal || OF_ANY_PROJECT.test(path) ? lacks(`the ${kind} ${path || "."}`) : undefined;
  }

  #weighModule(id: ModuleId): Suspect | undefined {
    const module = this.modules.get(id);
    if (module?.kind === "unresolved") {
      const { path, specifier } = module;
      const mayLead = path === undefined || TRANSFORMED.test(specifier) || this.#mayHold(path);
      return mayLead ? lacks(specifier) : undefined;
    }
    const cause = module?.kind === "broken" ? module.failure.cause : undefined;
    if (cause?.kind === "syntax-error")
      return V8_ERRORS.jsx.test(cause.message) ? lacks("JSX") : undefined;
    const isElsewhere = cause?.kind === "missing-file" && this.#mayHold(cause.file);
    return isElsewhere ? lacks(`a way to load ${cause.file}`) : undefined;
  }

  /** Whether Node or a runner might find a module there: under another extension, or as a folder. */
  #mayHold(path: string): boolean {
    const key = moduleKey(path.replace(/\/$/, ""));
    const stems = [key, posix.join(key, "index"), posix.join(key, "package")];
    return (
      OF_ANY_PROJECT.test(path) ||
      this.#known.some((each) =>
        stems.includes(foldName(each).replace(/\.(\w*[jt]sx?|json|vue|svelte)$/, "")),
      )
    );
  }

  #findInText(file: string): Suspect | undefined {
    const code = this.codeOf(file);
    // The isolate takes two files whose names differ only in case or extension for one module.
    const byKey = (this.#byKey ??= groupBy(new Set(this.#known.filter(isCodeFile)), moduleKey));
    const [, twin] =
      code.find(
        ([id, { path, links }]) =>
          Object.values(links).includes(id) || byKey.get(moduleKey(path))?.[1] !== undefined,
      ) ?? [];
    if (twin) return lacks(`a way to tell ${twin.path} from its namesake`);
    return gravest(...code.map(([, module]) => telltaleIn(module)));
  }

  /** In a circle of imports, jest and vitest give undefined for an export that has no value yet. */
  #circleBehind({ cause }: Failure, file: string): Suspect | undefined {
    const isInCircle = ([id, { links }]: [ModuleId, CodeModule]): boolean =>
      reachable(this.modules, Object.values(links)).has(id);
    const mayFollow =
      V8_ERRORS.usedTooEarly.test(quotedIn(cause)) && this.codeOf(file).some(isInCircle);
    return mayFollow ? lacks("the runners' way with a circle of imports") : undefined;
  }
}
