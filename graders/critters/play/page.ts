import type { Replay, ReplayExtras } from "gradebox";
import type { Role } from "./cast.js";
import type { Show } from "./shoot.js";

/** What `--html` shows. A class that broke before the first round has no name or line in it. */
export function pageOf(
  { replay, remarks, brokeIn }: Show,
  roles: Role[],
): ReplayExtras & { replay: Replay; names: string[] } {
  const { chart, data } = replay;
  const cast = roles.map((role, index) => ({
    ...role,
    line: chart!.series[index]!,
    left: chart!.series[index]!.values.at(-1)!,
    tookPart: brokeIn[index] !== 0,
  }));
  const shown = cast.filter(({ tookPart }) => tookPart);
  const [first, second] = shown
    .filter(({ kind }) => kind === "Wolf")
    .sort((a, b) => b.left - a.left);
  const counts = shown.map(({ label, left }) => `${label} ${left}`).join(", ");
  return {
    replay: { ...replay, chart: { ...chart!, series: shown.map(({ line }) => line) } },
    names: cast
      .filter(({ kind }) => kind === "Wolf")
      .map(({ label, tookPart }) => (tookPart ? label : "")),
    result:
      first && second
        ? `${first.label} ${first.left > second.left ? "beat" : "drew with"} ${second.label}, ${first.left}–${second.left}.`
        : `Alive after round ${data.rounds.toLocaleString("en-US")}: ${counts}.`,
    printed: remarks
      .filter(({ isNote }) => !isNote)
      .map(({ round, label, text }) => ({ frame: round, label, text })),
  };
}
