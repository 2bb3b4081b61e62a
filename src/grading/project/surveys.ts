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
import type { Folders } from "../assignment/locate.js";
import { openEngine } from "./engine.js";

/** Undefined for an assignment that cannot be written to. */
export function cacheFolderOf({ grader }: Folders): string | undefined {
  try {
    accessSync(grader, constants.W_OK);
    return join(grader, ".gradebox-cache");
  } catch {
    return undefined;
  }
}

export class Surveys {
  readonly #used = new Set([".gitignore"]);
  #engine: Promise<NodeEngine> | undefined;

  constructor(
    private readonly cacheFolder: string | undefined,
    private readonly packagesHash: string,
  ) {}

  /** `key` names the folder that holds the runner's own cache, which makes students' runs quicker. */
  async of(
    command: TestCommand,
    solution: LaidProject,
  ): Promise<{ survey: RunnerSurvey; key: string }> {
    const files = Object.entries(solution.files).map(([path, content]) => [
      path,
      hashOf(content.toString("base64")),
    ]);
    const key = hashOf([buildId(), process.version, this.packagesHash, command, files.sort()]);
    this.#used.add(key).add(`${key}.json`);
    const cache = this.cacheFolder && join(this.cacheFolder, key);
    if (cache && existsSync(`${cache}.json`))
      return { survey: JSON.parse(readFileSync(`${cache}.json`, "utf8")) as RunnerSurvey, key };
    if (cache) writeAtomically(join(cache, "../.gitignore"), "*\n");
    // The solution is the instructor's own code.
    const engine = await (this.#engine ??= openEngine("if-possible", { jobs: 1 }));
    const survey = await engine.survey(command, { ...solution, cache });
    if (cache) writeAtomically(`${cache}.json`, JSON.stringify(survey));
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
