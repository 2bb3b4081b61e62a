import type { Comment, Offers } from "../../../gradebook/comments/types.js";
import type { StudentReview, StudentView } from "../../protocol.js";
import type { ServerLink } from "./connection.js";

/** A marker who only passes a student or a line by gives the server no work. */
const LINGER_MS = 150;
const RETRY_MS = 2000;

/** Answers that take the server a while. Each is undefined until it comes, and nothing waits for it. */
export class Lookups {
  private readonly reviews: Latest<StudentReview>;
  private readonly offered: Latest<Offers[]>;

  constructor(
    private readonly connection: ServerLink,
    onChange: () => void,
  ) {
    this.reviews = new Latest(onChange);
    this.offered = new Latest(onChange);
  }

  review({ id: student, files }: StudentView): StudentReview | undefined {
    const review = this.reviews.get(`${files} ${student}`, (signal) =>
      this.connection.ask("review", { student }, signal),
    );
    return review?.files === files ? review : undefined;
  }

  offers({ id: student, files }: StudentView, { id, lines }: Comment): Offers[] | undefined {
    const target = { student, files, lines };
    return this.offered.get(JSON.stringify([id, target]), (signal) =>
      this.connection.ask("offers", target, signal),
    );
  }

  /** For when another student's files may have changed. */
  forgetOffers(): void {
    this.offered.forget();
  }
}

/** The answer to the latest question. A new question calls off the one before. */
class Latest<Answer> {
  private asked: { key: string; stop: AbortController; answer?: Answer } | undefined;

  constructor(private readonly onChange: () => void) {}

  get(key: string, ask: (signal: AbortSignal) => Promise<Answer>): Answer | undefined {
    if (this.asked?.key === key) return this.asked.answer;
    this.forget();
    const asked: typeof this.asked = (this.asked = { key, stop: new AbortController() });
    const attempt = async (): Promise<void> => {
      if (asked.stop.signal.aborted) return;
      try {
        asked.answer = await ask(asked.stop.signal);
        this.onChange();
      } catch {
        setTimeout(attempt, RETRY_MS);
      }
    };
    setTimeout(attempt, LINGER_MS);
    return undefined;
  }

  forget(): void {
    this.asked?.stop.abort();
    this.asked = undefined;
  }
}
