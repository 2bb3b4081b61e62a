// A student's released mark, and their requests for another look.
import { Refusal } from "../../marking/server/guards.js";
import { SITE_LIMITS } from "../limits.js";
import { markPage } from "../pages/mark.js";
import { markPath } from "../protocol.js";
import { releasedMark } from "../released-mark.js";
import type { Route, Visit } from "./access.js";
import { messageIn, readForm } from "./forms.js";

const MARK = "/assignments/:assignment/mark";

export const MARK_ROUTES: Route[] = [
  { method: "GET", path: MARK, access: "students", handle: show },
  { method: "POST", path: `${MARK}/requests`, access: "students", handle: ask },
];

async function show(visit: Visit): Promise<Response> {
  const mark = await releasedMark(visit);
  visit.site.throttle.spendOnShowing(visit.member, mark?.sources);
  return markPage(visit, mark);
}

async function ask(visit: Visit): Promise<Response> {
  const { context, assignment, member } = visit;
  const field = await readForm(context);
  const mark = await releasedMark(visit);
  const subject = mark?.subjects.find(({ key }) => key === field("about"));
  if (!subject) throw new Refusal(409, "Your mark has changed. Open it again, and then ask.");
  const [{ about, hiddenTitle }, text] = [subject, messageIn(field)];
  const own = assignment.requests.of(member.id);
  // A form that is sent twice makes one request.
  if (!own.some((one) => one.about === about && one.text === text)) {
    if (own.length >= SITE_LIMITS.looksEach)
      throw new Refusal(429, `You can make ${SITE_LIMITS.looksEach} requests for an assignment.`);
    assignment.requests.add({ student: member.id, about, hiddenTitle, text });
  }
  return context.redirect(`${markPath(assignment.name)}#requests`, 303);
}
