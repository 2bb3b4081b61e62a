import type { RequestListener } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { Hono, type Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { messageOf, UserError } from "../../base/errors.js";
import { readAsset } from "../../base/installation.js";
import { DamagedFileError } from "../../base/storage/stored.js";
import { WriteError } from "../../base/storage/write-error.js";
import { jsonScript, markup } from "../../base/text/html.js";
import type { PageStart } from "../protocol.js";
import type { Answers } from "./answers.js";
import { admit, readJson, Refusal, SAFETY_HEADERS, withHeaders } from "./guards.js";

export const QUESTIONS = ["news", "student", "review", "offers", "act"] as const;

/** Serves the marking page alone, to whoever has the secret. */
export function respond(secret: string, opening: PageStart, answers: Answers): RequestListener {
  const app = new Hono<{ Bindings: HttpBindings }>()
    .use(withHeaders(SAFETY_HEADERS), admit(secret))
    .route("/", markingRoutes(`/${secret}`, opening, answers))
    .notFound((context) => context.text("There is nothing at this address.", 404))
    .onError(explain);
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
}

/** The page's three files and its questions, under `base`. */
function markingRoutes(base: string, opening: PageStart, answers: Answers): Hono {
  const app = new Hono();
  const page = markingPage(`${base}/page`, opening);
  app.on("GET", [base, `${base}/`], (context) => context.html(page));
  for (const [extension, type] of [
    ["js", "text/javascript"],
    ["css", "text/css"],
  ]) {
    const file = readAsset(`marking.${extension}`);
    const headers = { "Content-Type": `${type}; charset=utf-8` };
    app.get(`${base}/page.${extension}`, (context) => context.body(file, 200, headers));
  }
  for (const question of QUESTIONS) {
    app.post(`${base}/${question}`, async (context) =>
      Response.json(await answers[question](await readJson(context))),
    );
  }
  return app;
}

/** `assets` is the address of the script and of the style sheet, less the extension. */
export function markingPage(assets: string, opening: PageStart): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Marking</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${assets}.css">
</head>
<body>
<div id="page"></div>
${jsonScript("data", opening)}
<script src="${assets}.js"></script>
</body>
</html>
`.markup;
}

export function explain(error: Error, context: Context): Response {
  return context.text(messageOf(error), statusOf(error));
}

/** The page keeps trying an action that gets a 503, and hands any other back to the marker. */
function statusOf(error: unknown): ContentfulStatusCode {
  if (error instanceof Refusal) return error.status;
  if (error instanceof WriteError || error instanceof DamagedFileError) return 503;
  return error instanceof UserError ? 422 : 500;
}
