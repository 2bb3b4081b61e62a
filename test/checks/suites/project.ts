// Runs a project's test file in a real isolate in the test's own process. Nothing here stops a loop.
import { withoutExtension } from "../../../src/base/module-paths.js";
import { compileTests } from "../../../src/checks/suites/isolate/compile-tests.js";
import { runTestFile } from "../../../src/checks/suites/isolate/run-test-file.js";
import { SandboxedEntrant } from "../../../src/sandbox/host/entrant.js";
import { DEFAULT_LIMITS } from "../../../src/sandbox/host/limits.js";
import { StudentIsolate } from "../../../src/sandbox/host/student-isolate.js";
import { bundleSubmission } from "../../../src/source/bundle/bundle.js";

// As a worker does.
process.env.TZ = "UTC";

const sharedIsolate = new StudentIsolate(DEFAULT_LIMITS.memoryMb);

/**
 * `code` holds the student's files. `around` has the modules and specifiers of allowed packages,
 * and `absent` the graded modules that were not handed in.
 */
export async function entrantOf(code, { isolate = sharedIsolate, around = {}, absent = [] } = {}) {
  const entries = Object.fromEntries(
    Object.keys(code).map((path) => [withoutExtension(path), path]),
  );
  const wanted = { files: [...Object.keys(entries), ...absent], provided: around.provided ?? [] };
  const bundle = await bundleSubmission(
    { files: code, entries, problems: {} },
    { wanted, packages: around.specifiers },
  );
  const environment = {
    modules: new Map(Object.entries(around.modules ?? {})),
    provided: wanted.provided,
    sharedFiles: new Set(),
    data: {},
    limits: DEFAULT_LIMITS,
  };
  return { wanted, entrant: new SandboxedEntrant({ label: "test", isolate, bundle, environment }) };
}

/** `tests` is the text of a.test.ts, or files of which the first is run. */
export async function run(
  runner,
  tests,
  code = {},
  { setup, settings, around, absent, ...options } = {},
) {
  const files = typeof tests === "string" ? { "a.test.ts": tests } : tests;
  const { wanted, entrant } = await entrantOf(code, { around, absent });
  const compiled = await compileTests(
    { runner, files, setup, settings },
    { wanted, packages: around?.specifiers },
  );
  return runTestFile(entrant, compiled, Object.keys(files)[0], { seed: 1, ...options });
}

/** A failure for something that the sandbox lacks counts as "cannot-run". */
function verdictOf({ kind, failure }) {
  const cause = failure?.cause;
  const isPackage = cause?.kind === "unresolved-import" && !cause.specifier.startsWith(".");
  return isPackage || cause?.kind === "unsupported" ? "cannot-run" : kind;
}

/** Each test's outcome by its id. */
export function verdicts({ tests, loadFailure }) {
  if (loadFailure) return { "(file)": loadFailure.reason };
  return Object.fromEntries(tests.map(({ id, outcome }) => [id, verdictOf(outcome)]));
}

/** The tests whose outcome is not the one that their title ends in. A plain title means "passed". */
export function surprises({ tests, loadFailure }) {
  if (loadFailure || tests.length === 0) return [loadFailure ?? "no tests"];
  return tests
    .filter(
      ({ titles, outcome }) =>
        verdictOf(outcome) !==
        (/(failed|skipped|cannot-run)$/.exec(titles.at(-1))?.[0] ?? "passed"),
    )
    .map(({ id, outcome }) => `${id}: ${outcome.kind} ${JSON.stringify(outcome.failure ?? "")}`);
}
