// Runs code in a real isolate in the test's own process. Nothing here stops an endless loop.
import { SandboxedEntrant } from "../../../src/sandbox/host/entrant.js";
import { StudentFault } from "../../../src/sandbox/host/fault.js";
import { DEFAULT_LIMITS } from "../../../src/sandbox/host/limits.js";
import { StudentIsolate } from "../../../src/sandbox/host/student-isolate.js";
import { bundleSubmission } from "../../../src/source/bundle/bundle.js";

// As a worker does.
process.env.TZ = "UTC";

const sharedIsolate = new StudentIsolate(DEFAULT_LIMITS.memoryMb);

/** The first file is the graded one, "main". Files that are not code are the assignment's data. */
export async function entrantOf(files, isolate = sharedIsolate) {
  const isCode = ([path]) => /\.([cm]?[jt]s|json)$/.test(path);
  const entries = Object.entries(files);
  const sources = {
    files: Object.fromEntries(entries.filter(isCode)),
    entries: { main: entries[0][0] },
    problems: {},
  };
  const data = entries
    .filter((entry) => !isCode(entry))
    .map(([path, content]) => [path, Buffer.from(content).toString("base64")]);
  return new SandboxedEntrant({
    label: "test",
    isolate,
    bundle: await bundleSubmission(sources, { wanted: { files: ["main"], provided: [] } }),
    environment: {
      modules: new Map(),
      provided: [],
      sharedFiles: new Set(),
      data: Object.fromEntries(data),
      limits: DEFAULT_LIMITS,
    },
  });
}

export const RUN = { kind: "function", file: "main", name: "run", options: {} };

/** Runs "main" as a program, and throws the error that it does not catch. */
export function runMain(entrant, options) {
  const { printed, exitCode, uncaught } = entrant.runProgram(RUN, options);
  if (uncaught) throw uncaught;
  return { printed, exitCode };
}

/** What `work` gives, or else the failure that the student would be shown. */
export function orFailure(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof StudentFault) return error.failure;
    throw error;
  }
}

/** Loads the entrant afresh, and calls its export `run`. */
export function callRun(entrant, { seed = 1, args = [], ...options } = {}) {
  return orFailure(() => {
    const sandbox = entrant.open(RUN, { seed, ...options });
    try {
      return sandbox.subject(...args);
    } finally {
      sandbox.close();
    }
  });
}

/** The result of an async function with this body. */
export async function evaluate(body, { files, ...options } = {}) {
  const main = `export async function run() {\n${body}\n}`;
  return callRun(await entrantOf({ "main.js": main, ...files }), options);
}

/** Two loads, one after the other, and how many contexts they took. */
export async function twoLoads(body, files = {}) {
  const isolate = new StudentIsolate(DEFAULT_LIMITS.memoryMb);
  const contexts = new Set();
  const take = isolate.takeContext.bind(isolate);
  isolate.takeContext = () => {
    const context = take();
    contexts.add(context);
    return context;
  };
  const entrant = await entrantOf(
    { "main.js": `export async function run() { ${body} }`, ...files },
    isolate,
  );
  const results = [callRun(entrant), callRun(entrant)];
  isolate.dispose();
  return { results, contexts: contexts.size };
}
