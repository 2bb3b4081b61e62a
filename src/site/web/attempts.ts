import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Sources } from "../../base/sources.js";
import { Refusal, statedLength } from "../../marking/server/guards.js";
import { startFeedback } from "../feedback.js";
import { handIn, requireOpen, type Upload } from "../hand-in.js";
import { SITE_LIMITS, whyTooLarge } from "../limits.js";
import { attemptPage, attemptPath, receiptText } from "../pages/attempt.js";
import { FILES_FIELD, type PublicFeedback, type Taken } from "../protocol.js";
import { wantsJson, type Route, type Visit, type WebContext } from "./access.js";

const ATTEMPTS = "/assignments/:assignment/attempts";
/** A page waits this long for results, and a request for feedback less than a proxy would. */
const PAGE_PATIENCE_MS = 1500;
const FEEDBACK_PATIENCE_MS = 20_000;
/** A form's own lines around each file. */
const FORM_BYTES_PER_FILE = 500;

export const ATTEMPT_ROUTES: Route[] = [
  { method: "POST", path: ATTEMPTS, access: "students", isUpload: true, handle: take },
  { method: "GET", path: `${ATTEMPTS}/:attempt`, access: "members", handle: show },
  { method: "GET", path: `${ATTEMPTS}/:attempt/feedback`, access: "members", handle: report },
  { method: "GET", path: `${ATTEMPTS}/:attempt/download`, access: "members", handle: download },
];

async function take({ site, context, member, assignment }: Visit): Promise<Response> {
  try {
    requireOpen(assignment, member);
    const length = statedLength(context);
    if (length > SITE_LIMITS.uploadBytes + SITE_LIMITS.files * FORM_BYTES_PER_FILE)
      throw new Refusal(413, whyTooLarge([length])!);
    const attempt = await site.throttle.upload(member, length, async () =>
      handIn(assignment, member, await readUpload(context), site.onNote),
    );
    const page = attemptPath(assignment, attempt);
    if (!wantsJson(context)) return context.redirect(page, 303);
    const receipt = { attempt: attempt.number, at: attempt.at.replace(/\.\d+/, "") };
    const text = receiptText({ site, assignment, attempt, member });
    return context.json({ receipt, text, page } satisfies Taken, 201);
  } catch (error) {
    if (error instanceof Refusal)
      error.message += " Nothing was handed in, and no attempt was used.";
    await discardBody(context);
    throw error;
  }
}

/** A sender that is cut off in the middle of its upload would never read the refusal. */
async function discardBody({ env: { incoming } }: WebContext): Promise<void> {
  const length = Number(incoming.headers["content-length"]);
  if (length <= 2 * SITE_LIMITS.uploadBytes)
    await finished(incoming.resume()).catch(() => undefined);
}

async function readUpload({ req }: WebContext): Promise<Upload> {
  const broken = (): Promise<never> =>
    Promise.reject(new Refusal(400, "The upload did not arrive whole. Try again."));
  const body = await req.arrayBuffer().catch(broken);
  const arrived = Date.now();
  const headers = { "content-type": req.header("content-type") ?? "" };
  // Parsing holds up other requests, so a form of countless parts is refused before it.
  const boundary = /boundary="?([^";]+)/i.exec(headers["content-type"])?.[1] ?? (await broken());
  const bytes = Buffer.from(body);
  for (let at = 0, parts = 0; (at = bytes.indexOf(`--${boundary}`, at) + 1) > 0;) {
    if (++parts > SITE_LIMITS.files + 3)
      throw new Refusal(413, `An upload may have ${SITE_LIMITS.files} files at most.`);
  }
  const form = await new Response(body, { headers }).formData().catch(broken);
  // A chooser that was left empty is sent as a file with no name.
  const chosen = form
    .getAll(FILES_FIELD)
    .filter((one): one is File => typeof one !== "string" && !!one.name);
  const excess = whyTooLarge(chosen.map(({ size }) => size));
  if (excess) throw new Refusal(413, excess);
  const read = async (file: File): Promise<Upload["files"][number]> => ({
    path: file.name,
    bytes: Buffer.from(await file.arrayBuffer()),
  });
  return { arrived, files: await Promise.all(chosen.map(read)) };
}

/** The feedback as it stands once `stage` has been reached, or `patienceMs` have passed. */
async function feedbackOn(
  { site, member, assignment, attempt }: Visit,
  stage: "firstResults" | "finished",
  patienceMs: number,
): Promise<{ feedback: PublicFeedback; sources?: Sources }> {
  const reading = await assignment.readAttempt(attempt);
  const sources = reading.status === "read" ? reading.sources : undefined;
  site.throttle.spendOnShowing(member, sources);

  const { progress, ...stages } = startFeedback(assignment, member.id, reading);
  await Promise.race([stages[stage], sleep(patienceMs, null, { ref: false })]);
  // A later stage whose result is stored needs only this moment.
  await Promise.race([stages.finished, sleep(0)]);
  const { graded, isFinished } = progress;
  const { id, name } = site.settings.current.students.get(attempt.by) ?? {
    id: attempt.by,
    name: attempt.by,
  };
  return { feedback: { student: graded && { id, name, ...graded }, isFinished }, sources };
}

async function show(visit: Visit): Promise<Response> {
  const { feedback, sources } = await feedbackOn(visit, "firstResults", PAGE_PATIENCE_MS);
  return attemptPage(visit, feedback, sources);
}

async function report(visit: Visit): Promise<Response> {
  const stage = visit.context.req.query("first") === undefined ? "finished" : "firstResults";
  return Response.json((await feedbackOn(visit, stage, FEEDBACK_PATIENCE_MS)).feedback);
}

/** Always a zip, so that no browser opens a student's file as a page of this site. */
function download({ site, context, member, assignment, attempt }: Visit): Response {
  const zip = assignment.store.read(attempt);
  site.throttle.spend(member, "requests", zip.length / SITE_LIMITS.smallUploadBytes);
  const name = `${assignment.name}-${attempt.by}-${attempt.number}.zip`.replace(/[^\w.-]/g, "_");
  return context.body(new Uint8Array(zip), 200, {
    "Content-Type": "application/zip",
    "Content-Disposition": `attachment; filename="${name}"`,
  });
}
