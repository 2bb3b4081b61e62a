import type { IncomingMessage, RequestListener } from "node:http";
import { messageOf, UserError } from "../../base/errors.js";
import { readAsset } from "../../base/installation.js";
import { DamagedFileError } from "../../base/storage/stored.js";
import { WriteError } from "../../base/storage/write-error.js";
import { jsonScript, markup } from "../../base/text/html.js";
import type { PageStart } from "../protocol.js";
import type { Answers } from "./answers.js";
import { admit, readJson, Refusal, SAFETY_HEADERS } from "./guards.js";

const QUESTIONS = ["news", "student", "review", "offers", "act"] as const;

interface Reply {
  status?: number;
  type: string;
  body: string;
}

/** Serves the page's three files from memory, and its questions. Nothing else has an address. */
export function respond(secret: string, opening: PageStart, answers: Answers): RequestListener {
  const files = new Map<string, Reply>([
    ["/", { type: "text/html", body: pageFor(opening) }],
    ["/page.js", { type: "text/javascript", body: readAsset("marking.js") }],
    ["/page.css", { type: "text/css", body: readAsset("marking.css") }],
  ]);

  async function replyTo(request: IncomingMessage): Promise<Reply> {
    const path = admit(request, secret);
    const file = request.method === "GET" && files.get(path || "/");
    if (file) return file;
    const question = request.method === "POST" && QUESTIONS.find((name) => path === `/${name}`);
    if (!question) throw new Refusal(404, "There is nothing at this address.");
    const answer = await answers[question](await readJson(request));
    return { type: "application/json", body: JSON.stringify(answer) };
  }

  function pageFor(opening: PageStart): string {
    return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Marking</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/${secret}/page.css">
</head>
<body>
<div id="page"></div>
${jsonScript("data", opening)}
<script src="/${secret}/page.js"></script>
</body>
</html>
`.markup;
  }

  return async (request, response) => {
    const { status = 200, type, body } = await replyTo(request).catch(replyToError);
    response.writeHead(status, { ...SAFETY_HEADERS, "Content-Type": `${type}; charset=utf-8` });
    response.end(body);
  };
}

/** The page keeps trying an action that gets a 503, and hands any other back to the marker. */
function replyToError(error: unknown): Reply {
  const reply = { type: "text/plain", body: messageOf(error) };
  if (error instanceof Refusal) return { ...reply, status: error.status };
  const isOfTheFolder = error instanceof WriteError || error instanceof DamagedFileError;
  if (isOfTheFolder) return { ...reply, status: 503 };
  return { ...reply, status: error instanceof UserError ? 422 : 500 };
}
