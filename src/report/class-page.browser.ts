import { studentView, type StudentView } from "./student-view.js";

const table = document.querySelector<HTMLTableElement>("#students table")!;
const body = table.tBodies[0]!;
const dialog = document.querySelector("dialog")!;
/** In the order of the students' data, however the table is sorted. */
const rows = [...body.rows];
let opened: HTMLTableRowElement | undefined;

function open(index: number): void {
  const view: StudentView = JSON.parse(document.getElementById(`student-${index}`)!.textContent);
  document.getElementById("opened")!.innerHTML = studentView(view).markup;
  opened = rows[index];
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("mark")?.scrollIntoView({ block: "center" });
  dialog.querySelector(".check.failed")?.closest(".part")?.scrollIntoView({ block: "nearest" });
}

/** Moves through the table as it is now sorted and searched. */
function step(by: number): void {
  const shown = [...body.rows].filter((row) => !row.hidden);
  const next = shown[shown.indexOf(opened!) + by];
  if (next) open(rows.indexOf(next));
}

function sortBy(heading: HTMLTableCellElement): void {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of table.tHead!.rows[0]!.cells) other.ariaSort = null;
  heading.ariaSort = direction === 1 ? "ascending" : "descending";
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const sorted = rows.toSorted((first, second) => {
    const [a, b] = [first.cells[heading.cellIndex]!, second.cells[heading.cellIndex]!];
    const isText = a.dataset.points === undefined;
    const order = isText
      ? compare(a.textContent, b.textContent)
      : Number(a.dataset.points) - Number(b.dataset.points);
    return direction * order;
  });
  body.append(...sorted);
}

function search(query: string): void {
  const plain = (text: string): string =>
    text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(query).split(/\s+/);
  for (const row of rows) {
    const cells = [...row.cells].filter((cell) => cell.dataset.points === undefined);
    const text = plain(cells.map((cell) => cell.textContent).join(" "));
    row.hidden = !words.every((word) => text.includes(word));
  }
  const count = rows.filter((row) => !row.hidden).length;
  document.getElementById("matches")!.textContent = query ? `${count} of ${rows.length}` : "";
}

document.querySelector("input")!.addEventListener("input", (event) => {
  search((event.target as HTMLInputElement).value);
});

document.addEventListener("click", (event) => {
  const target = event.target as HTMLElement;
  const anchor = target.closest("a")?.getAttribute("href")?.slice(1);
  const heading = target.closest("th");
  if (anchor !== undefined) event.preventDefault();
  if (anchor?.match(/^open-\d+$/)) open(Number(anchor.slice("open-".length)));
  else if (anchor) document.getElementById(anchor)?.scrollIntoView({ block: "center" });
  else if (heading && table.contains(heading)) sortBy(heading);
  else if (target.dataset.step) step(Number(target.dataset.step));
  else if ("close" in target.dataset) dialog.close();
});
