import { resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { hashOf } from "../../base/hash.js";
import { WriteError } from "../../base/storage/write-error.js";
import { printableLine } from "../../base/text/printable.js";
import { writeExtension } from "../../gradebook/course/extend.js";
import { loadRules } from "../../gradebook/course/load-rules.js";
import { sign } from "../../gradebook/folder/open.js";
import { readJson, Refusal } from "../../marking/server/guards.js";
import { explain, markingPage, QUESTIONS } from "../../marking/server/respond.js";
import { classPage } from "../pages/live.js";
import { regradePage } from "../pages/regrade.js";
import { requestsPage } from "../pages/requests.js";
import { staffPage } from "../pages/staff.js";
import { staffPath } from "../protocol.js";
import type { Route, Visit } from "./access.js";
import { messageIn, readForm, type Fields } from "./forms.js";

const LONGEST_EXTENSION = 100;

export const STAFF_ROUTES: Route[] = [
  staffRoute("GET", "", staffPage),
  staffRoute("GET", "/class", classPage),
  staffRoute("GET", "/mark", openMarking),
  ...QUESTIONS.map((question) =>
    staffRoute("POST", `/mark/${question}`, (visit) =>
      answerMarker(visit, question).catch((error) => explain(error, visit.context)),
    ),
  ),
  formRoute("/extensions", "#extensions", extend),
  formRoute("/release", "#release", ({ assignment, member }, field) =>
    assignment.release.set(field("released") === "yes" ? sign(member.id) : undefined),
  ),
  staffRoute("GET", "/requests", requestsPage),
  formRoute("/requests", "/requests", ({ assignment: { requests }, member }, field) => {
    const request = requests.find(field("request"));
    if (!request) throw new Refusal(404, "There is no such request.");
    requests.answer(request, member.id, messageIn(field));
  }),
  staffRoute("GET", "/regrade", regradePage),
  formRoute("/regrade", "/regrade", ({ assignment }) => assignment.regrade.start()),
  formRoute("/regrade/accept", "/regrade", ({ assignment }, field) =>
    assignment.regrade.accept(field("grader")),
  ),
];

/** Staff may read the words of our own errors, which students may not. */
function staffRoute(method: Route["method"], path: string, answer: Route["handle"]): Route {
  async function handle(visit: Visit): Promise<Response> {
    try {
      return await answer(visit);
    } catch (error) {
      throw error instanceof UserError ? new Refusal(422, error.message) : error;
    }
  }
  return { method, path: `/staff/:assignment${path}`, access: "staff", handle };
}

/** A form that leads to the page at `next`, once `act` has stored its change. */
function formRoute(
  path: string,
  next: string,
  act: (visit: Visit, field: Fields) => void | Promise<void>,
): Route {
  return staffRoute("POST", path, async (visit) => {
    await act(visit, await readForm(visit.context));
    return visit.context.redirect(staffPath(visit.assignment.name) + next, 303);
  });
}

function openMarking({ context, assignment, member }: Visit): Response {
  const scope = hashOf([resolve(assignment.folder), member.id]);
  const site = { home: staffPath(assignment.name), marker: member.id };
  return context.html(markingPage("/marking", { scope, site }));
}

async function answerMarker(
  { context, assignment, member }: Visit,
  question: (typeof QUESTIONS)[number],
): Promise<Response> {
  // A page that is still open must not mark in the name of whoever signs in next.
  if (context.req.query("as") !== member.id)
    throw new Refusal(403, "Somebody else has signed in here. Open your own link in a new tab.");
  const body = await readJson(context);
  const answers = await assignment.desk
    .answersFor(member.id)
    .catch((error: Error) => Promise.reject(new Refusal(503, error.message)));
  return Response.json(await answers[question](body));
}

async function extend({ site, assignment, member }: Visit, field: Fields): Promise<void> {
  const { students, term } = site.settings.current;
  const { course, groupOf, rules } = assignment.settings;
  const [id, extension] = [field("student"), field("extension").replace(/\s+/g, " ")];
  if (!students.has(id)) throw new Refusal(422, "Choose a student from the roster.");
  if (extension.length > LONGEST_EXTENSION) throw new Refusal(413, "That is too long.");
  if (course === undefined) throw new Refusal(409, `${assignment.name} has no due date to extend.`);
  const users = term.assignments.filter(
    (one) => one.course && resolve(one.course) === resolve(course),
  );
  if (users.length > 1) {
    throw new Refusal(
      409,
      `Several assignments use ${course}, and an extension would hold for them all. Give each its own course file.`,
    );
  }
  // While the file has a mistake, the site would not take the extension up.
  const everybody = [...students.values()];
  (await loadRules({ path: course }, assignment.pack.outline))({ students: everybody });
  const note = printableLine(`from ${member.id}, ${rules.showTime(new Date().toISOString())}`);
  try {
    writeExtension(course, everybody, { ids: groupOf(id), extension, note });
  } catch (error) {
    // The file had no mistake before, and its own words would name a line that was never written.
    if (!(error instanceof UserError) || error instanceof WriteError || !rules.deadlines)
      throw error;
    throw new Refusal(
      422,
      `Nothing was granted, because "${extension}" is not an extension. Go back, and type extra time such as "2 days", or a date and time after the deadline, such as "2026-11-05 12:00".`,
    );
  }
  await site.settings.refresh();
}
