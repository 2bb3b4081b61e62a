// Finds out which test runner a course's own wrapper starts.
import type { LaidProject } from "../../checks/suites/node/types.js";
import type { Jail } from "../../sandbox/jail/types.js";

const SPY_FILE = "gradebox-spy.cjs";
/** Every Node process loads this first. A runner reports how it was called, and ends at once. */
const SPY = `const [, program = "", ...args] = process.argv;
const name = /[\\\\/](_?mocha|jest|vitest)(\\.[cm]?js)?$/.exec(program)?.[1];
if (name) {
  require("node:fs").appendFileSync(process.env.GRADEBOX_SPY, JSON.stringify([name, ...args]) + "\\n");
  process.exit(0);
}`;
const LIMITS = { seconds: 60, memoryMb: 2048, processes: 256, diskMb: 512, outputMb: 16 };

/** The words of the first runner's call that `line` makes, on a copy of the project. */
export async function runnerLaunchedBy(
  line: string,
  { files, packages }: LaidProject,
  jail: Jail,
): Promise<string[] | undefined> {
  let words: string[] | undefined;
  const run = jail.start({
    ...{ files: { ...files, [SPY_FILE]: SPY }, packages, tools: [], limits: LIMITS },
    command: ({ project, report }) => ({
      line,
      env: {
        NODE_OPTIONS: `--require ${JSON.stringify(`${project}/${SPY_FILE}`)}`,
        GRADEBOX_SPY: report,
      },
    }),
    onReport(text) {
      words ??= (JSON.parse(text) as string[]).map((word) => word.replace(run.places.project, "."));
    },
  });
  await run.ended;
  return words;
}
