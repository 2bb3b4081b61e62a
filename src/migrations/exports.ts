// Works out from an earlier release's export what its export.json does not say.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { filesUnder } from "../base/storage/folders.js";
import { readZip } from "../base/storage/zip.js";

const RUNTIMES = ["kit/.gradebox", "prairielearn/tests/gradebox"];
/** Release 1's Dockerfile would not build today's runtime, so it must not be kept as an edited one. */
const DOCKERFILE = { "prairielearn/Dockerfile": ["94354eb79968efd793eb61e553e9d949"] };

/** Version 1 of export.json has no settings, but the hosted graders show them. */
export async function settingsInGraders(
  folder: string,
): Promise<{ showHidden?: "results" | "hints"; attemptsPerDay?: number; image?: string }> {
  const policy = (await zipped(folder, "gradescope.zip"))["gradebox/dist/policy.json"];
  const { showHidden, attemptsPerDay } = JSON.parse(policy ?? "{}");
  const question = join(folder, "prairielearn/info.json");
  const text = existsSync(question) ? readFileSync(question, "utf8") : "";
  return { showHidden, attemptsPerDay, image: /"image":\s*"([^"]+)"/.exec(text)?.[1] };
}

/** Release 1 wrote no export.json. Its zips and runtimes count as unedited, and kit.zip shows the kit. */
export async function digestsWithoutRecord(
  folder: string,
  digestOf: (content: string | Buffer) => string,
): Promise<Record<string, string[]>> {
  const digests: Record<string, string[]> = { ...DOCKERFILE };
  for (const [path, text] of Object.entries(await zipped(folder, "kit.zip"))) {
    digests[path.replace(/^[^/]*/, "kit")] = [digestOf(text)];
  }
  const runtimes = RUNTIMES.flatMap((runtime) => [
    `${runtime}/package.json`,
    ...filesUnder(join(folder, runtime, "dist")).map((path) => `${runtime}/dist/${path}`),
  ]);
  for (const path of ["kit.zip", "gradescope.zip", ...runtimes]) {
    if (existsSync(join(folder, path)))
      digests[path] = [digestOf(readFileSync(join(folder, path)))];
  }
  return digests;
}

function zipped(folder: string, name: string): Promise<Record<string, string>> {
  return readZip(join(folder, name)).catch(() => ({}));
}
