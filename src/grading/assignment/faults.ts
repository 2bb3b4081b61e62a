// The right solution and the faulty ones, as students' own tests meet them.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../base/errors.js";
import { withoutExtension } from "../../base/module-paths.js";
import type { Sources, ExpectedFiles } from "../../base/sources.js";
import { decodeText } from "../../base/text/decode.js";
import type {
  FaultySolution,
  OwnTestsMaterial,
  OwnTestsRequest,
} from "../../checks/suites/own-tests/material.js";
import { cannotRun } from "../../checks/suites/own-tests/needs.js";
import { collectSources } from "../../intake/collect.js";
import { entriesIn } from "./files.js";
import { solutionIn, type Folders } from "./locate.js";
import { findPart } from "./parts.js";
import { ProjectFiles } from "./project-files.js";
import { readWrongSamples } from "./samples.js";
import { filesOfSolution } from "./students-files.js";
import { reachOf } from "./test-imports.js";

/** Some mutants are right too, or beyond the instructor's tests. */
const CANDIDATES_PER_MUTANT = 5;

/** `otherParts` are those of types and lint, whose wrong solutions behave rightly. */
export async function readFaults(
  { file, mutants }: OwnTestsRequest,
  folders: Folders,
  given: Pick<ExpectedFiles, "provided" | "aliases">,
  otherParts: string[],
): Promise<OwnTestsMaterial> {
  const folder = solutionIn(folders);
  const project = ProjectFiles.inFolders(folders.starter, folder);
  const model = project.find(file);
  const imported = model ? (await reachOf([model], project, given)).needed : [];
  const uncompiled = [
    model ?? project.paths.find((path) => path.startsWith(`${file}.`)),
    ...imported,
  ];
  const jsx = uncompiled.find((path) => /\.[jt]sx$/i.test(path ?? ""));
  if (jsx) throw cannotRun(`solution/${jsx}`, "JSX");
  const { files, optional } = filesOfSolution(folder, given);
  const subjects = imported.length > 0 ? imported.map(withoutExtension) : files;
  const modules = [...new Set([...subjects, ...files, ...optional])].filter((one) => one !== file);
  const wanted = { ...given, files: modules };
  const right = (await collectSources(entriesIn(folder), wanted)).sources;

  const faults: FaultySolution[] = [];
  for (const { name, part, mistake, sources } of await readWrongSamples(folders, wanted)) {
    if (findPart(otherParts, part) || isDeepStrictEqual(sources.files, right.files)) continue;
    const hint = hintIn(join(folders.grader, name));
    const description = hint || mistake.replace(/[-_]+/g, " ");
    faults.push({ id: `${part}/${mistake}`, description, isMutant: false, sources });
  }
  if (mutants > 0) faults.push(...(await mutate(right, mutants * CANDIDATES_PER_MUTANT)));
  if (faults.length > 0) return { kind: "own tests", subjects, secret: { right, faults } };
  throw new UserError(
    `ownTests needs faults for students' tests to catch. Put a wrong solution in ` +
      `${join(folders.grader, "wrong", "<part>", "<mistake>")}, or give it mutants: true.`,
  );
}

function hintIn(folder: string): string | undefined {
  const path = join(folder, "hint.txt");
  return existsSync(path) ? decodeText(readFileSync(path)).replace(/\s+/g, " ").trim() : undefined;
}

/** In the order of their hashes, which spreads them over the code and tells nothing of it. */
async function mutate(right: Sources, count: number): Promise<FaultySolution[]> {
  const { mutantsOf } = await import("../../source/mutants/mutants.js");
  const faults = Object.entries(right.files)
    .flatMap(([file, text]) => mutantsOf(file, text))
    .map(({ file, text }): FaultySolution => {
      const hash = createHash("sha256").update(text).digest("hex").slice(0, 8);
      const sources = { ...right, files: { ...right.files, [file]: text } };
      return { id: `mutant ${hash}`, description: "", isMutant: true, sources };
    });
  const distinct = [...new Map(faults.map((fault) => [fault.id, fault])).values()];
  return distinct.sort((a, b) => (a.id < b.id ? -1 : 1)).slice(0, count);
}
