// Serves a sample course with Critters, in which the sample class has handed in. Flags go to `serve`.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const SAMPLES = fileURLToPath(new URL("../submissions/critters", import.meta.url));
const COURSE = join("gradebox-out", "sample-site");
const TERM = join(COURSE, "term.yml");

const students = readdirSync(SAMPLES).sort();
const nameOf = (id) => id.replace("sample", "Sample").replaceAll("-", " ");
const due = new Date(Date.now() + 14 * 24 * 3600 * 1000).toISOString().slice(0, 10);
const FILES = {
  "roster.csv": `Username,Name\n${students.map((id) => `${id},${nameOf(id)}\n`).join("")}`,
  "hw1.yml": `timeZone: UTC\ndue: ${due} 20:00\n`,
  "term.yml": `title: Sample course
roster: roster.csv
staff: [sample-staff]
assignments:
  - { folder: hw1, assignment: critters, course: hw1.yml }
`,
};

async function handIn({ id, link }) {
  const folder = join(SAMPLES, id);
  const body = new FormData();
  for (const file of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(file.parentPath, file.name);
    if (file.isFile()) body.append("files", new Blob([readFileSync(path)]), relative(folder, path));
  }
  const headers = { accept: "application/json", authorization: `Bearer ${link.split("#")[1]}` };
  const address = new URL("/assignments/hw1/attempts", link);
  const response = await fetch(address, { method: "POST", headers, body });
  const answer = await response.text();
  // The unfinished sample lacks a file, and so it stands for a student who has not handed in.
  if (!response.ok && response.status !== 422) console.error(`${id}: ${answer}`);
}

async function welcome(address) {
  const listed = execFileSync(process.execPath, [CLI, "links", TERM, "--json", "--url", address]);
  const { people } = JSON.parse(listed);
  const attempts = readdirSync(join(COURSE, "hw1", "attempts"));
  for (const person of people.filter(({ id }) => students.includes(id)))
    if (!attempts.some((name) => name.endsWith(`_${person.id}.zip`))) await handIn(person);
  const linkOf = (role) => people.find((person) => person.role === role).link;
  console.log(`
Everybody in this course is a sample. Its files are in ${COURSE}.
A browser is signed in as one person at a time, so open one link in a private window.

  A student: ${linkOf("student")}
  Staff:     ${linkOf("staff")}
`);
}

// A later start keeps the course as it was left, with any edits.
mkdirSync(COURSE, { recursive: true });
for (const [name, text] of Object.entries(FILES))
  if (!existsSync(join(COURSE, name))) writeFileSync(join(COURSE, name), text);

const serve = [CLI, "serve", TERM, "--port", "0", ...process.argv.slice(2)];
const site = spawn(process.execPath, serve, { stdio: ["inherit", "pipe", "inherit"] });
site.on("close", (code) => process.exit(code ?? 1));
// The terminal sends Ctrl-C to the site too, which would take a second one as an order to hurry.
process.on("SIGINT", () => {});
process.on("SIGTERM", () => site.kill());
createInterface({ input: site.stdout }).on("line", (line) => {
  console.log(line);
  const [address] = /http:\/\/[^\s,]+/.exec(line) ?? [];
  if (address) welcome(address).catch((error) => (console.error(error.message), site.kill()));
});
