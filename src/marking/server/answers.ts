import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { messageOf } from "../../base/errors.js";
import { plural } from "../../base/text/plural.js";
import type { Offers } from "../../gradebook/comments/types.js";
import { targetSchema, type Action } from "../actions/actions.js";
import type { MarkingDesk, ActionResult } from "../desk.js";
import type { News, StudentReview, StudentView } from "../protocol.js";
import { Refusal } from "./guards.js";
import { Presence } from "./presence.js";
import type { Reports } from "./reports.js";
import type { Reviews } from "./reviews.js";
import { classView, studentView } from "./views.js";

const SWEEP_PATIENCE_MS = 3000;

const news = z.object({ since: z.string().optional(), open: z.string().optional() });
const student = z.object({ student: z.string() });
// The desk checks the action itself, and words its faults for the marker.
const act = z.object({ id: z.string(), action: z.custom<Action>() });

/** Everything that the page can ask. A student is named by id, and no request names a path. */
export class Answers {
  /** A desk counts its revisions from 1, and a page may outlive a desk. */
  private readonly run = randomBytes(6).toString("hex");

  constructor(
    private readonly desk: MarkingDesk,
    private readonly reports: Pick<Reports, "writeSoon" | "stale">,
    private readonly reviews: Reviews,
    private readonly marker = desk.marker,
    private readonly presence = new Presence(),
  ) {}

  async news(body: unknown): Promise<News> {
    const { since, open } = parse(news, body);
    await this.desk.refresh();
    const view =
      since === this.revision ? undefined : classView(this.desk, this.revision, this.marker);
    return { view, stale: this.reports.stale(), others: this.presence.meet(this.marker, open) };
  }

  async student(body: unknown): Promise<StudentView> {
    const { student: id } = parse(student, body);
    await this.desk.refresh();
    return studentView(this.desk, id, this.revision);
  }

  review(body: unknown): Promise<StudentReview> {
    return this.reviews.of(parse(student, body).student);
  }

  /** An entry with no students is a remark on the list. */
  async offers(body: unknown): Promise<Offers[]> {
    const place = parse(targetSchema, body);
    const { reviews } = this;
    const { lines } = place;
    const hasFinding = reviews
      .known(place.student)
      ?.some(({ file, line }) => file === lines?.file && lines.from <= line && line <= lines.to);
    if (!hasFinding) return this.desk.offers(place);
    await Promise.race([reviews.checkEverybody(), sleep(SWEEP_PATIENCE_MS, null, { ref: false })]);
    const left = reviews.unchecked().length;
    const offers = await this.desk.offers(place, (id) => reviews.known(id));
    const title = `Types and lint are still being checked for ${plural(left, "student")}, who may be alike too`;
    return left > 0 ? [...offers, { kind: "finding", title, students: [] }] : offers;
  }

  async act(body: unknown): Promise<ActionResult> {
    const { id, action } = parse(act, body);
    // A slip in the course file, say, is no fault of the action's.
    await this.desk.refresh().catch((error) => Promise.reject(new Refusal(503, messageOf(error))));
    const outcome = await this.desk.perform(action, id, this.marker);
    if (outcome.changed) this.reports.writeSoon();
    return outcome;
  }

  private get revision(): string {
    return `${this.run}-${this.desk.revision}`;
  }
}

function parse<Shape>(schema: z.ZodType<Shape>, body: unknown): Shape {
  const { data, error } = schema.safeParse(body);
  if (error) throw new Refusal(400, z.prettifyError(error));
  return data;
}
