import { randomBytes } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readStored, writeStored } from "../../base/storage/stored.js";
import { formatOf } from "../../gradebook/folder/schemas.js";
import { compareText } from "../../intake/file-names.js";

const text = z.string();

/** A student's request for another look at a check or a comment. */
export type LookRequest = z.infer<typeof schema>;
const schema = z.object({
  id: text.regex(/^[0-9a-f]{16}$/),
  student: text,
  at: text,
  /** The check or the comment, as the student saw it. */
  about: text,
  /** A hidden test's real name, which is for staff alone. */
  hiddenTitle: text.optional(),
  text,
  answers: z.array(z.object({ by: text, at: text, text })),
});
const FORMAT = formatOf<LookRequest>(schema);

/** One file for each request. When a method returns, its change is on the disk. */
export class RequestStore {
  private readonly folder: string;
  /** Oldest first. */
  private readonly byId: Map<string, LookRequest>;

  constructor(graded: string) {
    this.folder = join(graded, "requests");
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    const stored = names
      .filter((name) => /^[0-9a-f]{16}\.json$/.test(name))
      .map((name) => readStored(join(this.folder, name), FORMAT)!)
      .sort((a, b) => compareText(a.at, b.at));
    this.byId = new Map(stored.map((request) => [request.id, request]));
  }

  all(): LookRequest[] {
    return [...this.byId.values()];
  }

  find(id: string): LookRequest | undefined {
    return this.byId.get(id);
  }

  of(student: string): LookRequest[] {
    return this.all().filter((request) => request.student === student);
  }

  unanswered(): LookRequest[] {
    return this.all().filter(({ answers }) => answers.length === 0);
  }

  add(asked: Omit<LookRequest, "id" | "at" | "answers">): void {
    const [id, at] = [randomBytes(8).toString("hex"), new Date().toISOString()];
    this.keep({ id, at, ...asked, answers: [] });
  }

  /** Answers add up, so that of two staff who answer at once, neither loses their words. */
  answer(request: LookRequest, by: string, words: string): void {
    if (request.answers.at(-1)?.text === words) return;
    const answer = { by, at: new Date().toISOString(), text: words };
    this.keep({ ...request, answers: [...request.answers, answer] });
  }

  private keep(request: LookRequest): void {
    writeStored(join(this.folder, `${request.id}.json`), FORMAT, request, { durable: true });
    this.byId.set(request.id, request);
  }
}
