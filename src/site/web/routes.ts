// Every address of the site. test/site/access.test.ts needs a row for each.
import { pageAsset } from "../../ui/data-page.js";
import { standingOf } from "../course/standing.js";
import { LADDER_ROUTES } from "../ladder/routes.js";
import { assignmentPage } from "../pages/assignment.js";
import { studentHome } from "../pages/home.js";
import { staffHome } from "../pages/staff-home.js";
import type { Overview } from "../protocol.js";
import { wantsJson, type Route, type Visit } from "./access.js";
import { ATTEMPT_ROUTES } from "./attempts.js";
import { MARK_ROUTES } from "./marks.js";
import { SESSION_ROUTES } from "./session.js";
import { STAFF_ROUTES } from "./staff.js";

export const ROUTES: Route[] = [
  assetRoute("site.css", "text/css"),
  assetRoute("site.js", "text/javascript"),
  assetRoute("marking.css", "text/css"),
  assetRoute("marking.js", "text/javascript"),
  assetRoute("ladder.css", "text/css"),
  assetRoute("ladder.js", "text/javascript"),
  ...LADDER_ROUTES,
  ...SESSION_ROUTES,
  ...STAFF_ROUTES,
  ...MARK_ROUTES,
  { method: "GET", path: "/", access: "members", handle: home },
  { method: "GET", path: "/assignments/:assignment", access: "students", handle: assignmentPage },
  ...ATTEMPT_ROUTES,
];

function assetRoute(name: string, type: string): Route {
  const headers = { "Content-Type": `${type}; charset=utf-8` };
  const handle: Route["handle"] = ({ context }) => context.body(pageAsset(name), 200, headers);
  return { method: "GET", path: `/${name}`, access: "anyone", handle };
}

function home(visit: Visit): Response {
  const { site, context, member } = visit;
  if (!wantsJson(context)) return member.role === "staff" ? staffHome(visit) : studentHome(visit);
  const assignments = site.assignments.map((one) => {
    const { refusal } = standingOf(one, member);
    return { name: one.name, id: one.pack.id, isOpen: !refusal || refusal.kind === "limit" };
  });
  return context.json({ name: member.name, assignments } satisfies Overview);
}
