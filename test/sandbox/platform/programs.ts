// The small programs in fixtures/programs, and a way to run them in the real Node.
//
// "=== name" starts a program and "--- path" one of its files, the first being the entry. These
// names are not files: "stdin", "arguments", "exit" (its code) and "prints", which is what Node 24
// prints. A name that ends in "(Node 24)" marks a program on which earlier Nodes differ.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../../support/folders.js";

const FOLDER = join(import.meta.dirname, "../../fixtures/programs");

/** Every program can call this, to print what a function throws. */
export const ATTEMPT = `function attempt(run) {
  try { run(); console.log("no error"); } catch (error) { console.log(error.name, error.code, error.message); }
}`;

function parse(text) {
  const [title, ...sections] = text.split(/^--- /m);
  const parts = sections.map((section) => /^(.*)\n([^]*)/.exec(section).slice(1));
  const { stdin, arguments: args, exit, prints, ...files } = Object.fromEntries(parts);
  return {
    name: title.trim(),
    entry: parts[0][0],
    files,
    stdin,
    args: args?.trim().split(" "),
    expected: { printed: prints, exitCode: Number(exit ?? 0) },
    needsOwnProcess: [stdin, args, exit].some((part) => part !== undefined),
  };
}

export const PROGRAMS = readdirSync(FOLDER).flatMap((file) =>
  readFileSync(join(FOLDER, file), "utf8").split(/^=== /m).slice(1).map(parse),
);

// One stream, so that the order of the two is kept.
const PRELUDE = `globalThis.attempt = ${ATTEMPT};
process.stderr.write = (...args) => process.stdout.write(...args);`;

/** Runs each program when the one before has nothing left to do. */
const IN_TURN = `const { pathToFileURL } = require("node:url");
const entries = process.argv.slice(2);
process.on("beforeExit", () => entries.length > 0 && setImmediate(() => {
  const entry = entries.shift();
  process.stdout.write("\\0");
  process.chdir(require("node:path").dirname(entry));
  if (entry.endsWith(".cjs")) require(entry);
  else import(pathToFileURL(entry));
}));
process.on("uncaughtException", (error) => console.log("uncaught", error));`;

/** What each program prints and exits with in the Node that runs the tests, by name. */
export async function runInNode(programs) {
  const files = programs.flatMap((program, index) =>
    Object.entries(program.files).map(([path, text]) => [`${index}/${path}`, text]),
  );
  const root = realpathSync(
    scratchFolder({ ...Object.fromEntries(files), "prelude.cjs": PRELUDE, "in-turn.cjs": IN_TURN }),
  );
  const entryOf = (program) => join(root, `${programs.indexOf(program)}`, program.entry);
  const node = (args, stdin = "") =>
    new Promise((resolve) => {
      const flags = ["--no-warnings", "--require", join(root, "prelude.cjs")];
      const options = { env: { TZ: "UTC", LC_ALL: "en_US.UTF-8" } };
      const child = execFile(process.execPath, [...flags, ...args], options, (error, printed) =>
        resolve({ printed, exitCode: error?.code ?? 0 }),
      );
      child.stdin.end(stdin);
    });

  const results = {};
  const together = programs.filter((program) => !program.needsOwnProcess);
  const { printed } = await node([join(root, "in-turn.cjs"), ...together.map(entryOf)]);
  const pieces = printed.split("\0").slice(1);
  together.forEach(({ name }, index) => (results[name] = { printed: pieces[index], exitCode: 0 }));
  for (const program of programs.filter(({ needsOwnProcess }) => needsOwnProcess)) {
    results[program.name] = await node([entryOf(program), ...(program.args ?? [])], program.stdin);
  }
  return results;
}
