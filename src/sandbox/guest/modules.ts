// Runs modules. Their code is compiled once for a context, and run afresh for each load.
import { builtInName } from "../../base/node/catalogue.js";
import { unguarded } from "./forbidden.js";
import { askHost, BrokenRule } from "./host.js";
import { loopWatcher } from "./loops.js";
import { labelled } from "./missing.js";
import {
  defineExports,
  namespaceOf,
  passOn,
  settled,
  type Exports,
  type Getters,
} from "./namespace.js";
import { notice } from "./observer.js";
import { overlay } from "./overlay.js";
import { nameMainFile, PROJECT_ROOT } from "./program.js";
import type { LoadRequest, ModuleAnswer } from "./protocol.js";
import * as services from "./services.js";

/** What stands in a module's code for `import`, `export` and the like. */
interface ModuleTools {
  import(specifier: string): Exports;
  importLater(specifier: unknown): Promise<Exports>;
  namespace(exports: Exports): Exports;
  export(getters: Getters): void;
  exportAll(from: Exports): void;
  /** Called before each top-level statement, where the host looks for one that throws. */
  reach(offset: number): void;
  readonly meta: object;
  /** The solution's functions that stand in for the student's own. */
  lent: Exports;
  /** What the test harness gives a test file. */
  test: unknown;
}

/** How the test harness takes part in loading. */
export interface LoadHooks {
  /** The id that an import leads to after all. One that the host does not know must be supplied. */
  redirect(id: string, specifier: string, importerLinks: Record<string, string>): string;
  supply(id: string): Instance | undefined;
  /** Wraps the run of a module's code. */
  around(id: string, instance: Instance, run: () => unknown): unknown;
  toolsFor(id: string, links: Record<string, string>, factory: ModuleFactory): unknown;
}

type Body = (this: unknown) => unknown;
type BodyMaker = (
  exports: Exports,
  require: (specifier: string) => unknown,
  module: Instance,
  filename: string,
  dirname: string,
  tools: ModuleTools,
) => Body;
export type ModuleFactory = (watchLoop: (offset: number) => void) => BodyMaker;

type Instance = { exports: Exports; parent?: object | null; filename?: string; path?: string };
type Runnable = Extract<ModuleAnswer, { links: object }>;

const { create, hasOwn } = Object;
const { apply } = Reflect;
const { parse } = JSON;
const { lastIndexOf, slice, startsWith } = String.prototype;

/** By the slot that the host gave each module's code in this context. */
const factories: Record<number, ModuleFactory> = create(null);
const makers: Record<number, BodyMaker> = create(null);

export function define(slot: number, factory: ModuleFactory): void {
  factories[slot] = factory;
}

/** The modules of one load. A student's code must reach none but those that its imports lead to. */
export class Registry {
  hooks: LoadHooks | undefined;
  readonly #answers: Record<string, ModuleAnswer> = create(null);
  readonly #instances: Record<string, Instance> = create(null);
  readonly #evaluations: Record<string, Promise<unknown> | undefined> = create(null);
  readonly #lent: Exports = create(null);
  readonly #constants: LoadRequest["constants"];
  readonly #providedThrough: LoadRequest["providedThrough"];
  #main: string | undefined;

  constructor({ constants, providedThrough, lent }: LoadRequest) {
    this.#constants = constants;
    this.#providedThrough = providedThrough;
    for (const { module, name } of lent) {
      this.#lent[name] = (...args: unknown[]) =>
        apply(this.load(module)[name] as Body, undefined, args);
    }
  }

  makeMain(id: string): void {
    const answer = this.#runnable(id);
    this.#main = id;
    if (answer.kind === "code") nameMainFile(`${PROJECT_ROOT}/${answer.path}`);
  }

  isEsModule(id: string): boolean {
    const answer = this.#runnable(id);
    return answer.kind === "code" && answer.isModule;
  }

  /** Makes these modules run again when they are next imported. The result undoes that. */
  forget(isForgotten: (id: string) => boolean): () => void {
    const tables: Record<string, unknown>[] = [this.#instances, this.#evaluations];
    const take = (table: Record<string, unknown>): object => {
      const taken = Object.entries(table).filter(([id]) => isForgotten(id));
      for (const [id] of taken) delete table[id];
      return Object.fromEntries(taken);
    };
    const before = tables.map(take);
    return () => tables.forEach((table, at) => (take(table), Object.assign(table, before[at])));
  }

  load(id: string): Exports {
    const supplied = this.hooks?.supply(id);
    if (supplied) return supplied.exports;
    if (this.#instances[id]) return this.#instances[id].exports;
    const answer = this.#runnable(id);
    if (answer.kind === "code" && answer.isAsync)
      throw new Error(`${answer.path} has a top-level await, so it needs import, not require.`);
    this.#run(id, answer);
    return this.#instances[id]!.exports;
  }

  /** Whether the module, or one that it imports, has an `await` at its top level. */
  mustBeAwaited(id: string, visited: Record<string, true> = create(null)): boolean {
    const answer = this.#ask(id);
    if (visited[id] || answer.kind === "broken" || answer.kind === "unresolved") return false;
    visited[id] = true;
    if (answer.kind === "code" && answer.isAsync) return true;
    for (let index = 0; index < answer.imports.length; index++) {
      const specifier = answer.imports[index]!;
      if (hasOwn(answer.links, specifier) && this.mustBeAwaited(answer.links[specifier]!, visited))
        return true;
    }
    return false;
  }

  /** The instance is handed back whole, as awaiting its exports would call one named `then`. */
  async loadLater(id: string): Promise<Instance> {
    await this.#evaluate(id);
    return { exports: this.load(id) };
  }

  /** Starts every import at once, as Node does, and runs the module when the last has finished. */
  #evaluate(id: string): Promise<unknown> | undefined {
    if (this.#instances[id] || id in this.#evaluations) return this.#evaluations[id];
    if (!this.mustBeAwaited(id)) return void this.load(id);
    const answer = this.#runnable(id);
    // Marks it as started, for a module in a cycle with it.
    this.#evaluations[id] = undefined;
    let imported: Promise<unknown> | undefined;
    for (let index = 0; index < answer.imports.length; index++) {
      const [earlier, next] = [
        imported,
        this.#evaluate(this.#follow(answer, answer.imports[index]!)),
      ];
      imported = earlier && next ? earlier.then(() => next) : (earlier ?? next);
    }
    const run = (): Promise<unknown> | undefined =>
      this.#instances[id] ? undefined : (this.#run(id, answer) as Promise<unknown> | undefined);
    return (this.#evaluations[id] = imported ? imported.then(run) : run());
  }

  #ask(id: string): ModuleAnswer {
    return (this.#answers[id] ??= parse(askHost("module", id)) as ModuleAnswer);
  }

  #runnable(id: string): Runnable {
    const answer = this.#ask(id);
    if (answer.kind !== "broken" && answer.kind !== "unresolved") return answer;
    notice("module", id);
    throw new BrokenRule("unloadable", id);
  }

  #follow(answer: Runnable, specifier: string): string {
    const id = this.#linked(answer, specifier);
    return this.hooks ? this.hooks.redirect(id, specifier, answer.links) : id;
  }

  #linked({ links }: Runnable, specifier: string): string {
    if (hasOwn(links, specifier)) return links[specifier]!;
    const name = unguarded(() => builtInName(specifier));
    if (name !== undefined) return `platform:${name}`;
    const message = `Cannot import "${specifier}": a path that is put together as the code runs is not followed here. Write it as one string, such as "./helper.js"`;
    throw new Error(labelled("unresolved-import", specifier, message));
  }

  /** An import that leads nowhere is an ordinary error here, which code may catch. */
  #followAtRunTime(answer: Runnable, specifier: unknown): string {
    const text = `${specifier}`;
    const id = this.#follow(answer, text);
    const target = this.#ask(id);
    if (target.kind === "unresolved")
      throw new Error(labelled("unresolved-import", text, target.reason, id));
    return id;
  }

  #loadForPlatform(specifier: string): unknown {
    if (specifier === "gradebox:runtime") return { ...services };
    const start = apply(startsWith, specifier, ["node:"]) ? "node:".length : 0;
    return this.load(`platform:${apply(slice, specifier, [start])}`);
  }

  /** Returns the promise of a module that awaits. */
  #run(id: string, answer: Runnable): unknown {
    const instance: Instance = (this.#instances[id] = { exports: {} });
    try {
      if (answer.kind === "overlay") {
        const { ours, theirs } = answer.links;
        return overlay(
          instance.exports,
          this.load(ours!),
          () => this.load(theirs!),
          answer.exportNames,
        );
      }
      const body = this.#bodyOf(id, answer, instance);
      const plain = (): unknown => apply(body, answer.isModule ? undefined : instance.exports, []);
      const run = (): unknown => (this.hooks ? this.hooks.around(id, instance, plain) : plain());
      const result = isPlatform(id) ? unguarded(run) : run();
      if (hasOwn(this.#constants, id) && !answer.isAsync && instance.exports?.__esModule) {
        const replaced = this.#replacedExports(id, instance.exports);
        instance.exports = settled(instance.exports, replaced, answer.changingExports);
      }
      return answer.isAsync ? result : undefined;
    } catch (error) {
      delete this.#instances[id];
      throw error;
    }
  }

  #replacedExports(id: string, exports: Exports): Exports {
    const constants = this.#constants[id]!;
    if (!hasOwn(this.#providedThrough, id)) return constants;
    const adapter = this.#providedThrough[id]!;
    const adapt = this.load(adapter[0])[adapter[1]] as (exports: Exports) => Exports;
    return { ...adapt(exports), ...constants };
  }

  #bodyOf(id: string, answer: Runnable & { kind: "code" }, instance: Instance): Body {
    const { exports } = instance;
    const filename = `${PROJECT_ROOT}/${answer.path}`;
    const dirname: string = apply(slice, filename, [0, apply(lastIndexOf, filename, ["/"])]);
    const load = (target: string): Exports =>
      target === "platform:module"
        ? { ...this.load(target), createRequire: () => require }
        : this.load(target);
    const require = (specifier: string): unknown =>
      isPlatform(id)
        ? this.#loadForPlatform(specifier)
        : load(this.#followAtRunTime(answer, specifier));
    require.main = this.#main === undefined ? undefined : this.#instances[this.#main];
    const main = id === this.#main;
    // `module.parent` is an empty object, as a student's code must not reach the grader's modules.
    instance.parent = main ? null : {};
    instance.filename = filename;
    instance.path = dirname;
    let meta: object | undefined;
    const tools: ModuleTools = {
      import: (specifier) => load(this.#follow(answer, specifier)),
      importLater: async (specifier) => {
        await undefined;
        const loaded = await this.loadLater(this.#followAtRunTime(answer, specifier));
        return namespaceOf(loaded.exports);
      },
      namespace: namespaceOf,
      export: (getters) => defineExports(exports, getters),
      exportAll: (from) => passOn(exports, from),
      reach: (offset) => void askHost("statement", `${offset} ${id}`),
      get meta() {
        return (meta ??= { dirname, filename, main, url: `file://${encodeURI(filename)}` });
      },
      lent: this.#lent,
      test: this.hooks?.toolsFor(id, answer.links, factories[answer.slot]!),
    };
    // Each is called without a receiver, which would hand the student the table of all modules.
    const factory = factories[answer.slot]!;
    const make = (makers[answer.slot] ??= factory(loopWatcher(id)));
    return make(exports, require, instance, filename, dirname, tools);
  }
}

function isPlatform(id: string): boolean {
  return apply(startsWith, id, ["platform:"]) as boolean;
}

let current: Registry;

/** Starts a load, with no module of an earlier one left. */
export function newRegistry(request: LoadRequest): Registry {
  return (current = new Registry(request));
}

/** One of Node's modules, as the load that is under way has it. */
export function loadPlatformModule(name: string): Exports {
  return current.load(`platform:${name}`);
}
