import { plural } from "../../base/text/plural.js";
import { formatTable } from "../../base/text/table.js";
import type { Author, SimilarPair } from "../pairs.js";
import type { SimilarityReport } from "../types.js";

const MOST_ROWS = 15;

export function describeAuthor(author: Pick<Author, "id" | "name"> & Partial<Author>): string {
  const { id, name, kind } = author;
  return id === name || kind === "published" ? name : `${name} (${id})`;
}

export function describeShare({ module, share }: SimilarPair["modules"][number]): string {
  return `${module} ${Math.round(100 * share)}%`;
}

export function headline({ pairs, omitted, compared }: SimilarityReport): string {
  const count = pairs.length + omitted;
  const found =
    count === 0 ? "No pair stands out" : `${plural(count, "pair is", "pairs are")} worth a look`;
  return `${found} among ${plural(compared, "submission")}.`;
}

export function similarityText(report: SimilarityReport): string {
  const rows = report.pairs
    .slice(0, MOST_ROWS)
    .map(({ a, b, score, modules }) => [
      score.toFixed(0),
      describeAuthor(a),
      describeAuthor(b),
      modules.map(describeShare).join(", "),
    ]);
  if (rows.length === 0) return headline(report);
  const header = ["Score", "Student", "Is like", "Uncommon code shared"];
  const table = formatTable([header, ...rows], [0]);
  const more = report.pairs.length > MOST_ROWS ? ` These are the first ${MOST_ROWS}.` : "";
  return `${table}\n\n${headline(report)}${more}`;
}

/** What `similarity --json` prints. */
export function similarityJson(report: SimilarityReport): object {
  const { assignment, compared, pairs, omitted, skipped } = report;
  return {
    formatVersion: 1,
    assignment,
    compared,
    pairs: pairs.map(({ a, b, score, modules }) => ({
      a: a.id,
      b: b.id,
      names: [a.name, b.name],
      published: b.kind === "published",
      score: Number(score.toFixed(1)),
      files: modules.map(({ module, share }) => ({
        name: module,
        share: Number(share.toFixed(2)),
      })),
    })),
    omitted,
    skipped,
  };
}
