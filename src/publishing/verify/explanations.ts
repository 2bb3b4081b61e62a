import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { messageOf, UserError } from "../../base/errors.js";
import { decodeText } from "../../base/text/decode.js";
import type { Mutant } from "../../source/mutants/mutants.js";

const SCHEMA = z.array(
  z.strictObject({
    file: z.string(),
    /** Text that the mutant's line holds, where one change occurs on several lines. */
    on: z.string().optional(),
    /** Left out for a file whose design is free, so that any mutant which passes is right too. */
    change: z.string().optional(),
    why: z.string().min(1),
  }),
);

export type Explanation = z.infer<typeof SCHEMA>[number];

/** The author's reasons why certain mutants are right solutions too. */
export function readExplanations(graderFolder: string): Explanation[] {
  const path = join(graderFolder, "survivors.yaml");
  if (!existsSync(path)) return [];
  try {
    return SCHEMA.parse(parse(decodeText(readFileSync(path))) ?? []);
  } catch (error) {
    const problem = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new UserError(`${path} must be a list of entries with file, change and why.\n${problem}`);
  }
}

export function explains(
  { file, on, change }: Explanation,
  mutant: Mutant,
  original: string,
): boolean {
  const line = original.split("\n")[mutant.line - 1]!;
  return (
    file === mutant.file && line.includes(on ?? "") && (change ?? mutant.change) === mutant.change
  );
}
