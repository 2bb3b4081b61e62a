// The pages work without this script, which only saves steps.
import { isUnlisted } from "../../intake/clutter.js";
import { whyTooLarge } from "../limits.js";
import { FILES_FIELD, type PublicFeedback, type Taken } from "../protocol.js";
import { followChanges } from "./follow-changes.js";

const AS_JSON = { accept: "application/json" };
const RETRY_MS = 2000;

function signInFromLink(form: HTMLFormElement): void {
  if (location.hash.length < 2) return;
  form.querySelector("input")!.value = location.hash;
  history.replaceState(null, "", location.pathname);
  form.submit();
}

/** Leaves out folders such as node_modules, and shows a refusal beside the chosen files. */
function sendInPlace(form: HTMLFormElement): void {
  const choosers = [...form.querySelectorAll("input")];
  const button = form.querySelector("button")!;
  const alert = form.querySelector<HTMLElement>("[role=alert]")!;
  const pathOf = (file: File): string =>
    file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;

  async function send(): Promise<string | undefined> {
    const files = choosers
      .flatMap((chooser) => [...chooser.files!])
      .filter((file) => !pathOf(file).split("/").some(isUnlisted));
    const excess = whyTooLarge(files.map(({ size }) => size));
    if (excess) return excess;
    const body = new FormData();
    try {
      for (const file of files)
        body.append(FILES_FIELD, new Blob([await file.arrayBuffer()]), pathOf(file));
    } catch {
      return "A file has changed since you chose it. Choose your files again.";
    }
    const response = await fetch(form.action, { method: "POST", body, headers: AS_JSON });
    if (!response.ok) return response.text();
    location.assign(((await response.json()) as Taken).page);
  }

  for (const chooser of choosers)
    chooser.addEventListener("change", () =>
      choosers.forEach((other) => other !== chooser && (other.value = "")),
    );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    [button.disabled, alert.hidden] = [true, true];
    const problem = await send().catch(
      () =>
        "No receipt came. Reload this page to see whether your work arrived, and if not, try again.",
    );
    if (problem) [alert.textContent, alert.hidden, button.disabled] = [problem, false, false];
  });
  addEventListener("pageshow", () => (button.disabled = false));
}

async function reloadWithResults(address: string): Promise<void> {
  const feedback: PublicFeedback | undefined = await fetch(address, { headers: AS_JSON })
    .then((response) => response.json())
    .catch(() => undefined);
  if (feedback?.isFinished || (feedback?.student && address.endsWith("?first"))) location.reload();
  else setTimeout(reloadWithResults, RETRY_MS, address);
}

const signIn = document.querySelector<HTMLFormElement>("#sign-in");
if (signIn) {
  signInFromLink(signIn);
  addEventListener("hashchange", () => signInFromLink(signIn));
}
const handIn = document.querySelector<HTMLFormElement>("#hand-in");
if (handIn) sendInPlace(handIn);
const unfinished = document.querySelector("[data-reloads]");
if (unfinished) setTimeout(() => location.reload(), RETRY_MS);
const awaited = document.querySelector<HTMLElement>("[data-awaits]")?.dataset.awaits;
if (awaited) void reloadWithResults(awaited);
if (document.getElementById("following")) void followChanges();
