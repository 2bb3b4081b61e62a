import type { Offers, CommentTarget } from "../../../gradebook/comments/types.js";
import type { ActionResult } from "../../desk.js";
import type { Act, News, PageStart, StudentReview, StudentView } from "../../protocol.js";
import { Kept } from "./kept.js";

const PATIENCE_MS = 20_000;

interface Questions {
  news: [{ since?: string; open?: string }, News];
  student: [{ student: string }, StudentView];
  review: [{ student: string }, StudentReview];
  offers: [CommentTarget, Offers[]];
  act: [Act, ActionResult];
}

/** "refused" is final. The others may pass, so what met them is worth sending again. */
export class Trouble extends Error {
  constructor(
    readonly kind: "gone" | "shut-out" | "failing" | "refused",
    message = "",
  ) {
    super(message);
  }
}

/** A 502 or a 504 comes from the proxy of a site that is down. Any other status is a refusal. */
const TROUBLES: Record<number, Trouble["kind"]> = {
  401: "shut-out",
  403: "shut-out",
  502: "gone",
  503: "failing",
  504: "gone",
};

/**
 * The way to the server. A `gradebox mark` that is started again has a new secret, and the first page that it
 * opens leaves that in the browser's storage, for the pages that are open already.
 */
export class ServerLink {
  private readonly kept: Kept<string>;

  constructor(
    prefix: string,
    private readonly site: PageStart["site"],
    onNewSecret: () => void,
  ) {
    let isListening = false;
    this.kept = new Kept(prefix, () => isListening && onNewSecret());
    if (!site) this.kept.set("secret", location.pathname.split("/")[1]!);
    isListening = true;
  }

  async ask<Name extends keyof Questions>(
    name: Name,
    question: Questions[Name][0],
    signal = AbortSignal.timeout(PATIENCE_MS),
  ): Promise<Questions[Name][1]> {
    const [status, text] = await fetch(this.addressOf(name), {
      method: "POST",
      headers: { "Content-Type": "application/json", Accept: "application/json" },
      body: JSON.stringify(question),
      signal,
    })
      .then(async (response) => [response.status, await response.text()] as const)
      .catch(() => Promise.reject(new Trouble("gone")));
    if (status === 200) return JSON.parse(text);
    throw new Trouble(TROUBLES[status] ?? "refused", text);
  }

  private addressOf(name: string): string {
    const { site } = this;
    if (site) return `${site.home}/mark/${name}?${new URLSearchParams({ as: site.marker })}`;
    const home = `/${this.kept.get("secret")}/`;
    if (location.pathname !== home) history.replaceState(history.state, "", home + location.hash);
    return home + name;
  }
}
