import { readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { ROUTES } from "../../src/site/web/routes.js";
import { gradebox } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { formOf, HIDDEN_INPUT, sampleCourse, startSite } from "../support/site.js";
import { WRONG } from "../support/sum.js";

const ATTEMPT = "/assignments/:assignment/attempts/:attempt";
const STAFF = "/staff/:assignment";
const ASKERS = { stranger: undefined, "another student": "bbirch", owner: "aash", staff: "marker" };
/** The status that each route gives to each of the askers above. */
const TABLE = {
  "GET /site.css": [200, 200, 200, 200],
  "GET /site.js": [200, 200, 200, 200],
  "GET /marking.css": [200, 200, 200, 200],
  "GET /marking.js": [200, 200, 200, 200],
  "GET /ladder.css": [200, 200, 200, 200],
  "GET /ladder.js": [200, 200, 200, 200],
  // This assignment has no game. ladder.test.ts asks these of one that has.
  "GET /assignments/:assignment/ladder": [401, 404, 404, 404],
  "GET /assignments/:assignment/ladder/drawing.js": [401, 404, 404, 404],
  "GET /assignments/:assignment/ladder/replays/:file": [401, 404, 404, 404],
  "GET /sign-in": [200, 200, 200, 200],
  "POST /sign-in": [401, 303, 303, 303],
  "POST /sign-out": [303, 303, 303, 303],
  "GET /": [401, 200, 200, 200],
  "GET /assignments/:assignment": [401, 200, 200, 403],
  "POST /assignments/:assignment/attempts": [401, 303, 303, 403],
  [`GET ${ATTEMPT}`]: [401, 404, 200, 200],
  [`GET ${ATTEMPT}/feedback`]: [401, 404, 200, 200],
  [`GET ${ATTEMPT}/download`]: [401, 404, 200, 200],
  "GET /assignments/:assignment/mark": [401, 404, 404, 403],
  "POST /assignments/:assignment/mark/requests": [401, 404, 404, 403],
  [`GET ${STAFF}`]: [401, 403, 403, 200],
  [`GET ${STAFF}/class`]: [401, 403, 403, 200],
  [`GET ${STAFF}/mark`]: [401, 403, 403, 200],
  [`POST ${STAFF}/mark/news`]: [401, 403, 403, 200],
  [`POST ${STAFF}/mark/student`]: [401, 403, 403, 200],
  [`POST ${STAFF}/mark/review`]: [401, 403, 403, 200],
  [`POST ${STAFF}/mark/offers`]: [401, 403, 403, 200],
  [`POST ${STAFF}/mark/act`]: [401, 403, 403, 200],
  [`POST ${STAFF}/extensions`]: [401, 403, 403, 303],
  [`POST ${STAFF}/release`]: [401, 403, 403, 303],
  [`GET ${STAFF}/requests`]: [401, 403, 403, 200],
  [`POST ${STAFF}/requests`]: [401, 403, 403, 404],
  [`GET ${STAFF}/regrade`]: [401, 403, 403, 200],
  [`POST ${STAFF}/regrade`]: [401, 403, 403, 303],
  [`POST ${STAFF}/regrade/accept`]: [401, 403, 403, 422],
};
const OWNERS_WORDS = "<script>ownersWords()</script>";
const CODE = `// ${OWNERS_WORDS}\nexport function sum(list: number[]): number {\n  console.log(list);\n  throw new Error("${OWNERS_WORDS}" + list);\n}\n`;

let cwd, site, taken;
const cookies = {};
const signIn = (link, origin = site.address) =>
  site.ask(undefined, "/sign-in", {
    method: "POST",
    headers: { origin },
    body: new URLSearchParams({ link }),
  });

beforeAll(async () => {
  cwd = sampleCourse();
  site = await startSite(cwd);
  taken = await site.handIn("aash", { "sum.ts": CODE, "page.html": OWNERS_WORDS });
  await site.feedback("aash", taken);
  for (const id of Object.keys(site.links))
    cookies[id] = (await signIn(site.links[id])).headers.get("set-cookie");
});

function browse(id, route, headers = { origin: site.address }) {
  const [method, pattern] = route.split(" ");
  const path = pattern
    .replace(":assignment", "hw1")
    .replace(":attempt", taken.page.split("/").at(-1));
  const isQuestion = pattern.startsWith(`${STAFF}/mark/`);
  const question = { student: "ddale", id: "a-first-step", action: { kind: "undo" } };
  const body = pattern.endsWith("/attempts")
    ? formOf({ "sum.ts": WRONG })
    : isQuestion
      ? new Blob([JSON.stringify(question)], { type: "application/json" })
      : new URLSearchParams({ link: site.links[id] ?? "wrong", student: "ddale" });
  return site.ask(undefined, isQuestion ? `${path}?as=${id}` : path, {
    ...(method === "POST" && { method, body }),
    headers: { accept: "text/html", cookie: cookies[id]?.split(";")[0] ?? "", ...headers },
  });
}

describe("every route", () => {
  it("has a row in the table", () => {
    expect(ROUTES.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(
      Object.keys(TABLE).sort(),
    );
  });

  it.each(Object.entries(TABLE))("%s answers each asker as it should", async (route, statuses) => {
    const { seed } = JSON.parse(readFileSync(join(cwd, "hw1/seed.json"), "utf8"));
    const secrets = [HIDDEN_INPUT, "adds more", String(seed), "list.reduce(", cwd, OWNERS_WORDS];
    for (const [at, [asker, id]] of Object.entries(ASKERS).entries()) {
      const response = await browse(id, route);
      const text = await response.text();
      expect([asker, response.status]).toEqual([asker, statuses[at]]);
      expect(response.headers.get("content-security-policy")).toMatch(
        /script-src 'self'( 'sha256-[^']+')?;/,
      );
      expect(response.headers.get("cache-control")).toBe("no-store");
      if (id === "marker" && route.includes(STAFF)) continue;
      const isPage = response.headers.get("content-type")?.startsWith("text/html");
      for (const secret of isPage ? secrets : secrets.slice(0, -1))
        expect(text).not.toContain(secret);
      if (at < 2) expect(text).not.toMatch(/ownersWords|Ann Sample/);
    }
  });

  it.each(Object.keys(TABLE).filter((route) => route.startsWith("POST")))(
    "%s refuses another website's form",
    async (route) => {
      for (const headers of [{ origin: "https://elsewhere.example" }, { origin: "null" }, {}])
        expect((await browse("aash", route, headers)).status).toBe(403);
    },
  );
});

it("shows a student's text as text, and gives their files back only as a download", async () => {
  expect(await site.pageText("aash", taken.page)).toContain("&lt;script>ownersWords()");
  const { headers } = await site.ask("aash", `${taken.page}/download`);
  expect([headers.get("content-type"), headers.get("content-disposition")]).toEqual([
    "application/zip",
    'attachment; filename="hw1-aash-1.zip"',
  ]);
});

it("does not let an open marking page go on under the next person's name", async () => {
  const response = await site.ask("marker", "/staff/hw1/mark/news?as=other", {
    method: "POST",
    body: new Blob(["{}"], { type: "application/json" }),
  });
  expect(response.status).toBe(403);
});

it("answers to no other host's name", async () => {
  const response = await new Promise((resolve) =>
    get(`${site.address}/sign-in`, { headers: { host: "elsewhere.example" } }, resolve),
  );
  expect(response.resume().statusCode).toBe(403);
});

it("keeps the secret from scripts and logs, and ends a session when its link is renewed", async () => {
  expect(cookies.ccole).toMatch(/HttpOnly; SameSite=Lax/);
  expect((await browse("ccole", "GET /")).status).toBe(200);
  const { stdout } = await site.run("links", "term.yml", "--renew", "Cy Sample");
  expect((await browse("ccole", "GET /")).status).toBe(401);
  expect((await signIn(/http\S+/.exec(stdout)[0])).status).toBe(303);
  for (const id of Object.keys(site.links))
    expect(JSON.stringify(site.output)).not.toContain(site.secretOf(id));
});

it("slows down a student who asks again and again, and nobody else", async () => {
  let status;
  for (let asked = 0; asked < 2000 && status !== 429; asked++)
    ({ status } = await site.ask("ddale", "/"));
  expect([status, (await site.ask("bbirch", "/")).status]).toEqual([429, 200]);
});

it("shuts out a student who leaves the roster", async () => {
  writeFiles(cwd, { "roster.csv": "Username,Name\naash,Ann Sample\n" });
  expect([(await site.ask("bbirch", "/")).status, (await site.ask("aash", "/")).status]).toEqual([
    401, 200,
  ]);
});

it.each([
  [["--host", "0.0.0.0"], /https proxy/],
  [["--url", "http://course.example"], /must be an https address/],
])("refuses to start with %j", async (flags, words) => {
  const { code, stderr } = await site.run("serve", "term.yml", "--port", "0", ...flags);
  expect([code, stderr]).toEqual([2, expect.stringMatching(words)]);
});

it.runIf(process.version.startsWith("v20."))(
  "refuses to face a network on Node 20 without the jail",
  async () => {
    const args = ["serve", "term.yml", "--port", "0", "--url", "https://course.example"];
    const { code, stderr } = await gradebox(args, { cwd, env: { PATH: "" } });
    expect([code, stderr]).toEqual([
      2,
      expect.stringContaining("only with its workers in the jail"),
    ]);
  },
);
