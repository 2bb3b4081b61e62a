// The solution's runs under the project's own runner. Each is kept until the solution changes.
import { accessSync, constants, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "../../base/hash.js";
import { buildId } from "../../base/installation.js";
import { writeAtomically } from "../../base/storage/atomic.js";
import type {
  LaidProject,
  NodeEngine,
  RunnerSurvey,
  TestCommand,
} from "../../checks/suites/node/types.js";
import type { Limits } from "../../sandbox/host/limits.js";
import type { Folders } from "../assignment/locate.js";
import { hasJail, openEngine } from "./engine.js";
import { hashesOf } from "./layout.js";
import { packagesIn, type Install } from "./packages.js";

interface KeptSurvey {
  survey: RunnerSurvey;
  wasJailed: boolean;
}

/** The file of the cache that holds the isolate's runs of the solution. */
export const ISOLATE_SURVEYS = "isolate.json";

/** Undefined for an assignment that cannot be written to. */
export function cacheFolderOf({ grader }: Folders): string | undefined {
  try {
    accessSync(grader, constants.W_OK);
    return join(grader, ".gradebox-cache");
  } catch {
    return undefined;
  }
}

/** Undefined if it is absent or damaged, or was made without the jail that students now meet. */
async function readKept(path: string): Promise<RunnerSurvey | undefined> {
  try {
    const { survey, wasJailed } = JSON.parse(readFileSync(path, "utf8")) as KeptSurvey;
    return wasJailed || !(await hasJail()) ? survey : undefined;
  } catch {
    return undefined;
  }
}

export class Surveys {
  readonly #used = new Set([".gitignore", ISOLATE_SURVEYS]);
  #engine: Promise<NodeEngine> | undefined;

  constructor(
    private readonly cacheFolder: string | undefined,
    private readonly install: Install,
    private readonly limits: Limits,
  ) {}

  /** `key` names the folder that holds the runner's own cache, which makes students' runs quicker. */
  async of(
    command: TestCommand,
    solution: Pick<LaidProject, "files" | "studentFiles" | "secretFiles">,
  ): Promise<{ survey: RunnerSurvey; key: string }> {
    const { cacheFolder, install, limits } = this;
    const conditions = [buildId(), process.version, install.hash, command, limits];
    const { files, ...owners } = solution;
    const key = hashOf([conditions, [...hashesOf(files)], owners]);
    this.#used.add(key).add(`${key}.json`);
    const cache = cacheFolder && join(cacheFolder, key);
    const kept = cache && (await readKept(`${cache}.json`));
    if (kept) return { survey: kept, key };
    if (cache) {
      writeAtomically(join(cacheFolder, ".gitignore"), "*\n");
      if (existsSync(`${cache}.json`)) rmSync(cache, { recursive: true, force: true });
    }
    // The solution is the instructor's own code.
    const engine = await (this.#engine ??= openEngine("if-possible", { jobs: 1, limits }));
    const packages = packagesIn(install.folder, install.packageFolders);
    const survey = await engine.survey(command, { ...solution, packages, cache });
    const toKeep: KeptSurvey = { survey, wasJailed: await hasJail() };
    if (cache) writeAtomically(`${cache}.json`, JSON.stringify(toKeep));
    return { survey, key };
  }

  /** Also removes what earlier versions of the solution left. */
  async close(): Promise<void> {
    await this.#engine?.then((engine) => engine.close());
    const { cacheFolder } = this;
    for (const name of cacheFolder && existsSync(cacheFolder) ? readdirSync(cacheFolder) : [])
      if (!this.#used.has(name)) rmSync(join(cacheFolder!, name), { recursive: true, force: true });
  }
}
