// The student's side of the site. It ships in kits, so it imports nothing of the server.
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../base/errors.js";
import type { StudentResult } from "../../base/results.js";
import {
  assignmentPath,
  FILES_FIELD,
  isPrivateWay,
  type Overview,
  type PublicFeedback,
  type Taken,
} from "../protocol.js";

const REQUEST_MS = 150_000;
const FEEDBACK_MS = 180_000;
const RETRY_MS = 1000;

export class SiteClient {
  readonly origin: string;
  private readonly secret: string;

  constructor(link: string) {
    const url = URL.canParse(link) ? new URL(link) : undefined;
    if (!url || !isPrivateWay(url) || !/^#[\w-]+$/.test(url.hash)) {
      throw new UserError(
        "That is not a link to a course's site. Copy the whole of yours, from https to the letters after the #, and put it in quotes.",
      );
    }
    [this.origin, this.secret] = [url.origin, url.hash.slice(1)];
  }

  overview(): Promise<Overview> {
    return this.ask("/", "Nothing was handed in.");
  }

  handIn(name: string, files: Iterable<[path: string, content: string | Buffer]>): Promise<Taken> {
    const body = new FormData();
    for (const [path, content] of files)
      body.append(FILES_FIELD, new Blob([Buffer.from(content)]), path);
    const doubt = "No receipt came, so open your link to see whether your work arrived.";
    return this.ask(`${assignmentPath(name)}/attempts`, doubt, body);
  }

  /** Undefined if the public checks have not finished within a few minutes. */
  async feedback({ page }: Taken): Promise<StudentResult | undefined> {
    for (const end = Date.now() + FEEDBACK_MS; Date.now() < end; await sleep(RETRY_MS)) {
      const { student, isFinished } = await this.ask<PublicFeedback>(`${page}/feedback`, "");
      if (isFinished) return student;
    }
    return undefined;
  }

  private async ask<Answer>(path: string, ifSilent: string, body?: FormData): Promise<Answer> {
    const silence = (error: Error): never => {
      const cause = (error.cause as NodeJS.ErrnoException | undefined)?.code ?? error.message;
      throw new UserError(`${this.origin} did not answer (${cause}). ${ifSilent}`.trim());
    };
    const response = await fetch(this.origin + path, {
      ...(body && { method: "POST", body }),
      headers: { accept: "application/json", authorization: `Bearer ${this.secret}` },
      redirect: "error",
      signal: AbortSignal.timeout(REQUEST_MS),
    }).catch(silence);
    if (response.ok) return response.json().catch(silence) as Promise<Answer>;
    if (response.status === 401)
      throw new UserError(
        "The site does not know this link. It may have been replaced, so give your newest with --link.",
      );
    // A proxy answers with a page of its own while the site is down.
    const isOurs = response.headers.get("content-type")?.startsWith("text/plain");
    if (!isOurs) silence(new Error(`status ${response.status}`));
    throw new UserError(await response.text().catch(silence));
  }
}
