import { afterAll, vi } from "vitest";
import { cliPath, gradebox, gradeboxJson, start } from "./cli.js";
import { scratchFolder } from "./folders.js";
import { SUM } from "./sum.js";

/** The hidden check's input, which no student may ever see. */
export const HIDDEN_INPUT = "70001";

const running = new Set();
afterAll(() =>
  Promise.all([...running].map((server) => (server.child.kill("SIGKILL"), server.finished))),
);

/** A course of sample students, whose one assignment has 10 public points and 5 hidden ones. */
export function sampleCourse(files = {}) {
  return scratchFolder({
    ...SUM,
    "sum/hidden.ts": `import { exported } from "gradebox";
const sum = exported<(list: number[]) => number>("sum", "sum");
export default { more: sum.example("adds more", { points: 5, args: [[${HIDDEN_INPUT}, 2, 3]], returns: 70006 }) };
`,
    "roster.csv":
      "Username,Name\naash,Ann Sample\nbbirch,Bo Sample\nccole,Cy Sample\nddale,Di Sample\n",
    "hw1.yml": "timeZone: America/New_York\ndue: 2099-01-01 20:00\n",
    "term.yml":
      "title: Sample course\nroster: roster.csv\nstaff: [marker]\nassignments:\n  - { folder: hw1, assignment: sum, course: hw1.yml }\n",
    ...files,
  });
}

/** Runs the real `gradebox serve` in a course's folder. `links` are those of an earlier start. */
export async function startSite(cwd, { flags = [], links } = {}) {
  const server = start(process.execPath, [cliPath, "serve", "term.yml", "--port", "0", ...flags], {
    cwd,
  });
  running.add(server);
  const [address] = await vi.waitUntil(
    () => {
      if (server.child.exitCode !== null) throw new Error(server.output.stderr);
      return /http:\/\/127\.0\.0\.1:\d+/.exec(server.output.stdout);
    },
    { timeout: 120_000, interval: 20 },
  );
  if (!links) {
    const { people } = await gradeboxJson(["links", "term.yml"], { cwd });
    links = Object.fromEntries(people.map(({ id, link }) => [id, link]));
  }
  const secretOf = (id) => links[id].split("#")[1];

  /** Asks as `submit` does, or as a stranger where `id` is undefined. */
  function ask(id, path, { headers, ...options } = {}) {
    const own = id === undefined ? {} : { authorization: `Bearer ${secretOf(id)}` };
    return fetch(address + path, {
      redirect: "manual",
      ...options,
      headers: { accept: "application/json", ...own, ...headers },
    });
  }
  async function handIn(id, files, name = "hw1") {
    const response = await ask(id, `/assignments/${name}/attempts`, {
      method: "POST",
      body: formOf(files),
    });
    const { status, ok } = response;
    return ok ? { status, ...(await response.json()) } : { status, text: await response.text() };
  }
  return {
    ...{ address, links, secretOf, ask, handIn, output: server.output },
    feedback: async (id, { page }) => (await (await ask(id, `${page}/feedback`)).json()).student,
    pageText: async (id, path) =>
      (await ask(id, path, { headers: { accept: "text/html" } })).text(),
    /** Sends a form, and gives the status. */
    post: async (id, path, fields = {}) =>
      (await ask(id, path, { method: "POST", body: new URLSearchParams(fields) })).status,
    run: (...args) => gradebox(args, { cwd, env: { HOME: cwd, USERPROFILE: cwd } }),
    stop: (signal) => (server.child.kill(signal), server.finished),
  };
}

/** The values that a page's form offers under "What is it about?". */
export function subjectsIn(page) {
  return [...page.matchAll(/<option value="(\w+)"/g)].map(([, key]) => key);
}

export function formOf(files) {
  const form = new FormData();
  for (const [path, content] of Object.entries(files))
    form.append("files", new Blob([content]), path);
  return form;
}

export async function marksIn(cwd, folder = "hw1") {
  const { students } = await gradeboxJson(["report", folder], { cwd });
  return Object.fromEntries(students.map((student) => [student.id, student]));
}
