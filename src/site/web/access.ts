// The one place that decides who may use a route.
import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { SiteAttempt } from "../../intake/layouts/site.js";
import { Refusal } from "../../marking/server/guards.js";
import type { Assignment } from "../assignment.js";
import type { Member } from "../course/members.js";
import type { Site } from "../types.js";

export type WebEnv = { Bindings: HttpBindings; Variables: { member?: Member } };
export type WebContext = Context<WebEnv>;

/** What a route is given. `assignment` and `attempt` are there if its path has them. */
export interface Visit {
  context: WebContext;
  site: Site;
  /** Absent only where the route is open to anyone. */
  member: Member;
  assignment: Assignment;
  attempt: SiteAttempt;
}

export interface Route {
  method: "GET" | "POST";
  /** It may hold `:assignment`, and then `:attempt`, which only its group and staff can reach. */
  path: string;
  access: "anyone" | "members" | "students" | "staff";
  /** The route takes a large body, and limits its size itself. */
  isUpload?: boolean;
  handle(visit: Visit): Response | Promise<Response>;
}

export const NOT_FOUND = "There is nothing at this address.";

export function admit(site: Site, { access }: Route, context: WebContext): Visit {
  const member = context.get("member");
  if (access === "anyone") return { context, site, member } as Visit;
  if (!member) {
    throw new Refusal(
      401,
      "Open your personal link to sign in. If it does not work, ask your instructor for a new one.",
    );
  }
  const isStaff = member.role === "staff";
  if (access !== "members" && access !== (isStaff ? "staff" : "students"))
    throw new Refusal(403, `This is only for ${access}.`);

  const [name, time] = [context.req.param("assignment"), context.req.param("attempt")];
  const assignment = site.assignments.find((one) => one.name === name);
  const attempt = assignment?.store.find(Number(time));
  const mayRead =
    attempt && (isStaff || assignment!.settings.groupOf(member.id).includes(attempt.by));
  // Somebody else's attempt gets the same answer as one that does not exist.
  if ((name !== undefined && !assignment) || (time !== undefined && !mayRead))
    throw new Refusal(404, NOT_FOUND);
  return { context, site, member, assignment, attempt } as Visit;
}

export function wantsJson({ req }: WebContext): boolean {
  return req.header("accept") === "application/json";
}
