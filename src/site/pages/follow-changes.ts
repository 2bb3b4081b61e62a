import { NEW_DATA } from "../../ui/new-data.js";

const PAUSE_MS = 3000;
/** Each has an id, and holds nothing that a person types. */
const LIVE_PARTS = '[data-live], script[type="application/json"]';

/** Asks for this page again and again, and takes over the live parts that have changed. */
export async function followChanges(): Promise<never> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (document.hidden) continue;
    const since = document.getElementById("following")!.dataset.live!;
    const fresh = await fetch(`?${new URLSearchParams({ since })}`)
      .then((response) => (response.ok ? response.text() : undefined))
      .catch(() => undefined);
    if (fresh) takeOver(new DOMParser().parseFromString(fresh, "text/html"));
    document.getElementById("following")!.hidden = fresh !== undefined;
  }
}

function takeOver(fresh: Document): void {
  for (const part of fresh.querySelectorAll(LIVE_PARTS)) {
    const old = document.getElementById(part.id);
    if (!old) document.body.append(part);
    else if (!old.isEqualNode(part)) old.replaceWith(part);
  }
  dispatchEvent(new Event(NEW_DATA));
}
