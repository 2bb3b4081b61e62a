import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { gradeboxJson, projectRoot } from "../support/cli.js";

const builtIns = readdirSync(join(projectRoot, "graders"));
const isThorough = process.env.GRADEBOX_THOROUGH === "1";

// Mutants and hundreds of seeds take minutes for each assignment, so they are for thorough runs.
it.each(builtIns)("verifies %s", { timeout: isThorough ? 0 : 600_000 }, async (id) => {
  const depth = isThorough ? ["--seeds", "500"] : ["--seeds", "1", "--no-mutants"];
  const { findings, passed, warnings } = await gradeboxJson([
    "verify",
    id,
    "--seed",
    "1",
    ...depth,
  ]);
  expect(findings.flatMap(({ problems }) => problems)).toEqual([]);
  expect(warnings).toEqual([]);
  expect(passed).toBe(true);
});

it("keeps the names of assignments out of the engine", () => {
  const names = new RegExp(`\\b(${[...builtIns, "critter", "wolf", "wolves"].join("|")})\\b`, "i");
  const files = readdirSync(join(projectRoot, "src"), {
    recursive: true,
    withFileTypes: true,
  }).filter((entry) => entry.isFile());
  const naming = files.filter(({ parentPath, name }) =>
    names.test(readFileSync(join(parentPath, name), "utf8")),
  );
  expect(naming.map(({ name }) => name)).toEqual([]);
});
