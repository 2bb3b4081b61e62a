import type { ComponentChildren } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Member } from "../course/members.js";
import type { Visit } from "../web/access.js";

export type Viewer = Pick<Visit, "site" | "context"> & { member?: Member };

/** Answers with a page that has the site's bar at its top. */
export function page(
  { site, context, member }: Viewer,
  title: string,
  body: ComponentChildren,
): Response {
  const course = member ? site.settings.current.term.title : "Gradebox";
  const html = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · ${course}`}</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href="/site.css" />
        <script src="/site.js" defer />
      </head>
      <body>
        <nav class="site-bar">
          <a href="/">{course}</a>
          {member && (
            <form method="post" action="/sign-out">
              <span>{member.name}</span> <button>Sign out</button>
            </form>
          )}
        </nav>
        <main>{body}</main>
      </body>
    </html>
  );
  return context.html(`<!doctype html>${renderToString(html)}`);
}
