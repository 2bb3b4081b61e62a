import { isolated, type Replay, type ReplayExtras } from "gradebox";
import { packEnds, roundText } from "../drawing/story.js";
import type { Role } from "./cast.js";
import type { Show } from "./shoot.js";

interface Pack {
  name: string;
  left: number;
  brokeIn: number | null;
  /** The round in which it died out, or Infinity. */
  end: number;
}

/** How a tournament would judge the game of two packs. */
function duelText(packs: Pack[]): string {
  const [first, second] = packs.toSorted((a, b) => b.left - a.left || b.end - a.end) as [
    Pack,
    Pack,
  ];
  const breaksIn = Math.min(...packs.map(({ brokeIn }) => brokeIn ?? Infinity));
  const broken = packs.find(({ brokeIn }) => brokeIn === breaksIn);
  if (broken) return `${broken.name} broke in round ${roundText(breaksIn)}, which is a forfeit.`;
  const score = `${first.left}–${second.left}`;
  if (first.left > second.left) return `${first.name} beat ${second.name}, ${score}.`;
  if (first.end > second.end)
    return `${first.name} beat ${second.name}, ${score} on the tie-break.`;
  return `${first.name} drew with ${second.name}, ${score}.`;
}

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
    name: isolated(role.label),
    brokeIn: brokeIn[index] ?? null,
    tookPart: brokeIn[index] !== 0,
  }));
  const shown = cast.filter(({ tookPart }) => tookPart);
  const ends = packEnds(data);
  const packs = cast
    .filter(({ kind }) => kind === "Wolf")
    .map((pack, seat) => ({ ...pack, end: ends[seat]! }));
  const counts = shown.map(({ name, left }) => `${name} ${left}`).join(", ");
  return {
    replay: { ...replay, chart: { ...chart!, series: shown.map(({ line }) => line) } },
    names: packs.map(({ label, tookPart }) => (tookPart ? label : "")),
    result:
      packs.filter(({ tookPart }) => tookPart).length === 2
        ? duelText(packs)
        : `Alive after round ${roundText(data.rounds)}: ${counts}.`,
    printed: remarks
      .filter(({ isNote }) => !isNote)
      .map(({ round, label, text }) => ({ frame: round, label, text })),
  };
}
