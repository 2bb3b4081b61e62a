import { printableLine } from "../../base/text/printable.js";
import { renderDataPage } from "../../ui/data-page.js";
import type { SimilarityReport } from "../types.js";
import { describeAuthor, describeShare, headline } from "./summary.js";
import type { SimilarityData } from "./types.js";

// Finding the passages of more pairs than anyone reads would only make the command slow.
const PAIRS_WITH_CODE = 100;

export function renderSimilarityPage(report: SimilarityReport): string {
  const { pairs, omitted, skipped, notes } = report;
  const data: SimilarityData = {
    title: `Similar code in ${report.title}`,
    headline: headline(report),
    pairs: pairs.map(({ a, b, score, modules }, index) => ({
      rank: index + 1,
      authors: [printableLine(describeAuthor(a)), printableLine(describeAuthor(b))],
      score,
      shares: modules.map(describeShare),
      passages: index < PAIRS_WITH_CODE ? modules.flatMap((one) => one.passages()) : undefined,
    })),
    omitted,
    lists: [
      ["Not compared", skipped.map((each) => `${describeAuthor(each)}: ${each.reason}`)],
      ["About the download", notes],
    ],
  };
  const { title } = data;
  return renderDataPage({ title, data, script: "similarity.js", styles: ["similarity.css"] });
}
