// The staff's pages that keep themselves up to date. follow-changes.ts is the browser's half.
import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import type { JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import { reportPath } from "../../gradebook/folder/open.js";
import { staffPath } from "../protocol.js";
import type { Visit } from "../web/access.js";

/** Makes a page follow changes. It shows while that fails. `version` saves sending the same page again. */
export function Following({ version = "" }: { version?: string }): JSX.Element {
  return (
    <p id="following" class="notice warn" role="status" data-live={version} hidden>
      This page may be out of date, because the site does not answer or you are signed out.
    </p>
  );
}

/** A person's visit starts an update at once. A page's own asking must not, or updates would never pause. */
export async function catchUp({ context, assignment }: Visit): Promise<void> {
  if (context.req.query("since") === undefined) await assignment.keeper.hurry();
}

/** The folder's own report.html, which each update writes, under the site's policy for scripts. */
export async function classPage(visit: Visit): Promise<Response> {
  const { context, assignment } = visit;
  await catchUp(visit);
  const path = reportPath(assignment.folder);
  const version = String((await stat(path)).mtimeMs);
  if (context.req.query("since") === version) return context.body(null, 204);
  const page = await readFile(path, "utf8");
  const start = page.indexOf("<script>") + "<script>".length;
  const script = page.slice(start, page.lastIndexOf("</script>"));
  const hash = createHash("sha256").update(script).digest("base64");
  const top = renderToString(
    <>
      <p class="screen-only">
        <a href={staffPath(assignment.name)}>Back to {assignment.name}</a>
        <span class="muted">
          {" "}
          · Where this page says to grade again,{" "}
          <a href={`${staffPath(assignment.name)}/regrade`}>regrade</a> on the site.
        </span>
      </p>
      <Following version={version} />
      <script src="/site.js" defer />
    </>,
  );
  const served = page
    .replace(/<meta http-equiv="Content-Security-Policy".*/, "")
    .replace("<body>", (tag) => tag + top);
  return context.html(served, 200, {
    "Content-Security-Policy": `default-src 'none'; script-src 'self' 'sha256-${hash}'; connect-src 'self'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
  });
}
