import { z } from "zod";
import { formatOf, personSchema } from "../folder/schemas.js";

const days = z.number().int().min(0);

/** What a term left in one assignment's folder. Paths start from that folder. */
export type Allowances = z.infer<typeof allowancesSchema>;
const allowancesSchema = z.object({
  /** The term file. */
  term: z.string(),
  /** The folders that share the budget. */
  others: z.array(z.string()),
  /** Hashes of the files that the spending depends on, by path. */
  settings: z.record(z.string(), z.string()),
  due: z.string().optional(),
  /** A hash of the marks that the term's page shows. */
  marks: z.string(),
  /** Empty in a term without late days. */
  students: z.array(
    z.object({ person: personSchema, available: days, used: days, doubt: z.string().optional() }),
  ),
  /** The days used are not the ones that the term planned with. */
  hasChanged: z.boolean().optional(),
});
export const ALLOWANCES_FORMAT = formatOf<Allowances>(allowancesSchema);

/** How one assignment stands to the term that it is part of. */
export interface TermLink {
  stored: Allowances;
  /** Sentences on what has changed outside this folder since the term was run. */
  changes: string[];
  /** The days that each student was to use, by their present id. Absent without a budget. */
  planned?: Map<string, number>;
  /** The deadline has moved, or somebody who used days has left. */
  isOutdated?: boolean;
}
