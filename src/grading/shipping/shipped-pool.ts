// Grades a project on a machine that has only its pack: a queue's worker, or a hosted grader.
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { hashOf } from "../../base/hash.js";
import { makeScratch, removeAbandoned } from "../../base/storage/scratch.js";
import type { SuiteMaterial } from "../../checks/suites/material.js";
import type { NodeEngine } from "../../checks/suites/node/types.js";
import { listFailed } from "../../checks/suites/remarks.js";
import { failureIn } from "../../checks/suites/suite-results.js";
import type { Pack } from "../assignment/types.js";
import { openEngine } from "../project/engine.js";
import { instructorsContents, studentsContents } from "../project/layout.js";
import { describeInstall, packagesIn } from "../project/packages.js";
import type { Executor } from "../workers/jobs.js";
import { createPool, type PoolOptions } from "../workers/pool.js";
import { storedPackages, type InstallPolicy } from "./package-store.js";

const CACHE = "gradebox-cache-";

export interface ShippedPoolOptions extends PoolOptions {
  install: InstallPolicy;
}

/** It rejects unless this machine has a jail and the packages, and the solution passes here. */
export async function openShippedPool(given: Pack, options: ShippedPoolOptions): Promise<Executor> {
  if (!given.project) return createPool(given, options);
  const engine = await openEngine(options.jail ?? "required", { jobs: 1, limits: given.limits });
  await removeAbandoned(tmpdir(), CACHE);
  // The runner's cache holds compiled hidden tests, so it is private and ends with the pool.
  const cache = await makeScratch(tmpdir(), CACHE);
  try {
    const folder = await storedPackages(given.recipe!, options.install, options.onNote);
    // Every path on this machine is worked out here, and none is taken from the pack.
    const pack: Pack = {
      ...given,
      installed: { folder, cacheFolder: cache.path },
      project: { ...given.project, packageFolders: describeInstall(folder).packageFolders },
      materials: { ...given.materials },
    };
    for (const [id, suite] of Object.entries(given.materials))
      if (suite.kind === "suite" && suite.project)
        pack.materials[id] = await proven(suite, hashOf(id), pack, engine);
    const pool = createPool(pack, options);
    return { ...pool, close: () => pool.close().finally(cache.remove) };
  } catch (error) {
    cache.remove();
    throw error;
  } finally {
    await engine.close();
  }
}

/** Runs the solution, which also fills the runner's cache. Returns the suite as it is here. */
async function proven(
  suite: SuiteMaterial,
  cacheKey: string,
  pack: Pack,
  engine: NodeEngine,
): Promise<SuiteMaterial> {
  const { folder, cacheFolder } = pack.installed!;
  const { command, survey, secretFiles } = suite.project!;
  const own = studentsContents(pack, pack.solution!);
  const { results, baseline } = await engine.survey(command, {
    files: { ...own, ...instructorsContents(pack, suite) },
    studentFiles: Object.keys(own),
    secretFiles,
    packages: packagesIn(folder, pack.project!.packageFolders),
    cache: join(cacheFolder!, cacheKey),
  });
  const failed = suite.tests!.flatMap((test) => {
    const run = results[test.file];
    const failure = run ? failureIn(run, test) : { reason: "The runner did not find this file." };
    return failure ? { ...test, failure } : [];
  });
  if (failed.length > 0)
    throw new UserError(
      `The solution fails these tests here, so nobody is graded:${listFailed(failed)}\n` +
        `Compare this machine with yours. It has Node ${process.version}, and ran none of the project's install scripts.`,
    );
  // What looks like meddling in an honest run depends on the version of Node.
  return { ...suite, project: { ...suite.project!, cacheKey, survey: { ...survey, baseline } } };
}
