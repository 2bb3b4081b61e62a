import type { Replay } from "../../games/replay.js";
import { element, find, readJson } from "./browser/dom.js";
import { Player } from "./browser/player.js";
import { showRecord, type Results } from "./browser/record.js";

const results = readJson<Results>("results");
const dialog = find<HTMLDialogElement>("#record");
const tableRows = [...document.querySelectorAll<HTMLElement>("#standings tbody tr")];
const featured = [...document.querySelectorAll<HTMLElement>(".featured button")];
const player = featured.length > 0 ? new Player() : undefined;

function load(seed: string): void {
  const [seats] = results.games.find((game) => game[2] === Number(seed))!;
  const names = seats.map((place) => results.rows[place]!.name);
  player!.load(readJson<Replay>(`replay-${seed}`), names);
  for (const button of featured) button.ariaCurrent = String(button.dataset.watch === seed);
}

function watch(seed: string): void {
  dialog.close();
  load(seed);
  player!.play();
  find("#player .stage").scrollIntoView({ block: "nearest" });
  // The space bar should now pause the game, not choose it again.
  find("#player .toggle").focus({ preventScroll: true });
}

/** Fades the bars of all who are clearly above or below one entrant. */
function compareWith(place?: number): void {
  const chosen = results.rows[place ?? -1];
  tableRows.forEach((row, other) => {
    const { low, high } = results.rows[other]!;
    row.classList.toggle("apart", chosen !== undefined && (low > chosen.high || high < chosen.low));
  });
}

function search(input: HTMLInputElement): void {
  const fold = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const names = results.rows.map(({ name }) => fold(name));
  const nobody = element("p", "muted", "No entrant has that name.");
  input.oninput = () => {
    const wanted = fold(input.value.trim());
    tableRows.forEach((row, place) => (row.hidden = !names[place]!.includes(wanted)));
    if (tableRows.every((row) => row.hidden)) find("#standings").append(nobody);
    else nobody.remove();
  };
}

document.addEventListener("click", ({ target }) => {
  const chosen = (target as Element).closest<HTMLElement>("[data-watch], [data-entrant]")?.dataset;
  if (target === dialog) dialog.close();
  else if (chosen?.watch) watch(chosen.watch);
  else if (chosen?.entrant) showRecord(results, Number(chosen.entrant));
});
tableRows.forEach((row, place) => (row.onmouseenter = () => compareWith(place)));
find("#standings tbody").onmouseleave = () => compareWith();
const searchBox = document.querySelector<HTMLInputElement>("#search");
if (searchBox) search(searchBox);
if (featured[0]) load(featured[0].dataset.watch!);
