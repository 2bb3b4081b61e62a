import type { JSX } from "preact";
import { jsonScript } from "../../base/text/html.js";
import { Refusal } from "../../marking/server/guards.js";
import type { Assignment } from "../assignment.js";
import { page } from "../pages/frame.js";
import { NOT_FOUND, wantsJson, type Route, type Visit } from "../web/access.js";
import { ladderMode, type Ladder } from "./ladder.js";
import { ladderPath, viewFor, watchableBy } from "./view.js";

const LADDER = "/assignments/:assignment/ladder";
/** A view holds every game of the class, and counts as one more request for this many. */
const GAMES_PER_REQUEST = 1000;

export const LADDER_ROUTES: Route[] = [
  route(LADDER, show),
  route(`${LADDER}/drawing.js`, (visit) => script(visit, visit.assignment.pack.replayScript ?? "")),
  route(`${LADDER}/replays/:file`, replay),
];

export function LadderLink({ assignment }: { assignment: Assignment }): JSX.Element | null {
  return ladderMode(assignment) === "off" ? null : (
    <a href={ladderPath(assignment)}>See the ladder</a>
  );
}

function route(path: string, answer: (visit: Visit, ladder: Ladder) => Response): Route {
  const handle: Route["handle"] = (visit) => {
    if (ladderMode(visit.assignment) === "off") throw new Refusal(404, NOT_FOUND);
    return answer(visit, visit.site.ladders.get(visit.assignment)!);
  };
  return { method: "GET", path, access: "members", handle };
}

function show(visit: Visit, ladder: Ladder): Response {
  const { site, context, assignment, member } = visit;
  const games = ladder.table?.games.length ?? 0;
  site.throttle.spend(member, "requests", games / GAMES_PER_REQUEST);
  const view = viewFor(ladder, member);
  if (wantsJson(context)) return context.json(view);
  return page(
    visit,
    view.title,
    <>
      <link rel="stylesheet" href="/ladder.css" />
      <noscript>
        <p class="notice">The ladder needs JavaScript.</p>
      </noscript>
      <div id="page" />
      <div dangerouslySetInnerHTML={{ __html: jsonScript("data", view).markup }} />
      <script src={`${ladderPath(assignment)}/drawing.js`} defer />
      <script src="/ladder.js" defer />
    </>,
  );
}

/** Somebody else's game gets the same answer as one that does not exist. */
function replay(visit: Visit, ladder: Ladder): Response {
  const { context, member } = visit;
  const file = context.req.param("file");
  const game = watchableBy(ladder, member).find(({ number }) => `${number}.js` === file);
  const recording = game && ladder.field.store.readReplay(game);
  if (!recording) throw new Refusal(404, NOT_FOUND);
  return script(visit, recording);
}

function script({ context }: Visit, text: string): Response {
  return context.body(text, 200, { "Content-Type": "text/javascript; charset=utf-8" });
}
