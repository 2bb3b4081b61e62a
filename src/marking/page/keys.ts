import type { Comment } from "../../gradebook/comments/types.js";
import {
  applySaved,
  editComment,
  finishStudent,
  keepComment,
  openOffers,
  removeComment,
  undo,
  writeComment,
} from "./commenting.js";
import { openNextUnmarked, stepFile, stepFlagged, stepLine, stepStudent } from "./moving.js";
import { DIGITS } from "./state/number-keys.js";
import type { Dialog, Page, Pane } from "./state/page.js";

interface Binding {
  /** As `KeyboardEvent.key` has them. An arrow may have "Shift+" before it. */
  keys: string[];
  /** For the help, where that is not each of `keys`. */
  shown?: string[];
  does: string;
  run(page: Page, key: string): void;
  /** It goes on while the key is held. */
  repeats?: true;
  /** It changes a mark or a comment, so a quick second press is passed over. */
  once?: true;
}

const opens = (dialog: Dialog) => (page: Page) => page.set({ dialog });
const onComment = (run: (page: Page, comment: Comment) => void) => (page: Page) =>
  page.comment ? run(page, page.comment) : page.say("Choose a line that has a comment first");
const isForward = (key: string): 1 | -1 => (/^[jJ.\]]$|Down|Right/.test(key) ? 1 : -1);

export const KEYS: Record<string, Binding[]> = {
  Students: [
    { keys: ["d"], does: "Done, and on to the next unmarked", run: finishStudent, once: true },
    { keys: ["n"], does: "Next unmarked", run: openNextUnmarked },
    {
      keys: ["ArrowLeft", "ArrowRight"],
      shown: ["←", "→"],
      does: "Previous or next student",
      run: (page, key) => stepStudent(page, isForward(key)),
    },
    { keys: ["/"], does: "Find a student", run: opens("students") },
    { keys: ["h"], does: "Hide or show names", run: toggleNames },
    { keys: ["p"], does: "Progress and shares", run: opens("progress") },
  ],
  Lines: [
    {
      keys: ["j", "k", "ArrowDown", "ArrowUp"],
      shown: ["↓", "↑", "j", "k"],
      does: "Down or up a line",
      run: (page, key) => stepLine(page, isForward(key)),
      repeats: true,
    },
    {
      keys: ["J", "K", "Shift+ArrowDown", "Shift+ArrowUp"],
      shown: ["Shift ↓", "Shift ↑"],
      does: "Choose more lines",
      run: (page, key) => stepLine(page, isForward(key), true),
      repeats: true,
    },
    {
      keys: ["PageDown", "PageUp", ".", ","],
      shown: ["PgDn", "PgUp", ".", ","],
      does: "Ten lines",
      run: (page, key) => stepLine(page, 10 * isForward(key)),
      repeats: true,
    },
    {
      keys: ["[", "]"],
      does: "Previous or next file",
      run: (page, key) => stepFile(page, isForward(key)),
    },
    { keys: ["f"], does: "Next comment, failure or finding", run: stepFlagged },
    { keys: ["t"], does: "Read the checks", run: focusChecks },
    { keys: ["Escape"], shown: ["Esc"], does: "Back to the code, then no lines", run: stepBack },
  ],
  Comments: [
    { keys: ["c"], does: "Write a comment", run: writeComment },
    { keys: DIGITS, shown: ["1–9"], does: "Apply a saved comment", run: applyByNumber, once: true },
    { keys: ["e"], does: "Edit the comment here", run: onComment(editComment) },
    { keys: ["x"], does: "Remove it", run: onComment(removeComment), once: true },
    { keys: ["a"], does: "Offer it for alike students", run: onComment(openOffers) },
    { keys: ["y"], does: "After a resubmission: it still applies", run: lookAgain, once: true },
    { keys: ["v"], does: "…or move it to the chosen lines", run: lookAgain, once: true },
  ],
  Marks: [
    { keys: ["m"], does: "Type rubric points", run: focusPoints },
    { keys: ["s"], does: "Saved comments, and who has them", run: opens("saved") },
    { keys: ["o"], does: "Override, excuse, history", run: opens("decisions") },
    { keys: ["u"], does: "Undo", run: undo },
    { keys: ["?"], does: "These keys", run: opens("help") },
  ],
};

export function toggleNames(page: Page): void {
  page.session.settings.set("hide-names", !page.hidesNames);
}

function applyByNumber(page: Page, key: string): void {
  const id = page.session.numberKeys.get(key);
  const saved = page.view.saved.find((one) => one.id === id && !one.retired);
  if (saved) applySaved(page, saved);
  else page.say(id ? `Saved comment ${key} is retired` : `There is no saved comment ${key}`);
}

function lookAgain(page: Page, key: string): void {
  const comment = page.student?.comments.find(({ needsLook }) => needsLook);
  if (!comment) page.say("No comment needs another look");
  else if (key === "v" && !page.lines) page.say("Choose the lines first");
  else keepComment(page, comment, key === "v");
}

function focusPoints(page: Page): void {
  focusPane(page, "marks", ".points input");
}

function focusChecks(page: Page): void {
  focusPane(page, "checks", ".checks > section");
}

function stepBack(page: Page): void {
  const isInCode =
    document.querySelector("main")?.offsetParent && !document.activeElement?.closest("aside");
  if (isInCode) page.choose(undefined);
  else focusPane(page, "code", "main");
}

function focusPane(page: Page, pane: Pane, selector: string): void {
  page.set({ pane });
  // The pane is drawn first, since what is out of view takes no focus.
  queueMicrotask(() => {
    const element = document.querySelector<HTMLElement>(selector);
    if (element instanceof HTMLInputElement) element.select();
    else element?.focus({ preventScroll: true });
  });
}

/** Stops the second half of a double click, which lands on whatever the first brought there. */
export function onClick(page: Page, event: MouseEvent): void {
  // A click that a key made has no place.
  if (event.detail === 0 || !page.presses.isRepeat({ x: event.clientX, y: event.clientY })) return;
  if (!(event.target as Element).closest("button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopPropagation();
}

export function onKey(page: Page, event: KeyboardEvent): void {
  const isRepeat = page.presses.isRepeat(event.key);
  const target = event.target as Element;
  const isTyping = target.closest("input, textarea, select") !== null;
  if (isTyping || page.dialog || !page.session.view || event.defaultPrevented) return;
  const isArrow = event.key.startsWith("Arrow");
  // In a side pane, the arrows scroll it.
  if (/^(Arrow|Page)/.test(event.key) && target.matches("aside section, pre")) return;
  let key = isArrow && event.shiftKey ? `Shift+${event.key}` : event.key;
  // Many keyboards need AltGr or Option for the brackets.
  const hasModifier = (event.ctrlKey || event.altKey) && !(event.altKey && /^[[\]]$/.test(key));
  if (key === "z" && (event.ctrlKey || event.metaKey) && !event.altKey) key = "u";
  else if (hasModifier || event.metaKey) return;
  const binding = Object.values(KEYS)
    .flat()
    .find(({ keys }) => keys.includes(key));
  if (!binding) return;
  event.preventDefault();
  if (event.repeat && !binding.repeats) return;
  if (isRepeat && binding.once) page.say(`Passed over a quick second ${key}`);
  else binding.run(page, key);
}
