// Runs a step of a test script on a copy of the project, to see what it starts or what it writes.
import { isScriptFile } from "../../base/file-kinds.js";
import type { LaidProject } from "../../checks/suites/node/types.js";
import type { Jail } from "../../sandbox/jail/types.js";

/** A runner's call, as a wrapper has made it. */
export interface Launch {
  /** From the project's root. */
  folder: string;
  words: string[];
  /** The variables that the wrapper has set. */
  env: Record<string, string>;
}

const SPY_FILE = "gradebox-spy.cjs";
/** Every Node process loads this first. A runner reports how it was called, and ends at once. */
const SPY = `const [, program = "", ...args] = process.argv;
const name = /[\\\\/]_?(mocha|jest|vitest|gradebox-spy)(\\.[cm]?js)?$/.exec(program)?.[1];
if (name) {
  const launch = { folder: process.cwd(), words: [name, ...args], env: process.env };
  require("node:fs").appendFileSync(process.env.GRADEBOX_SPY, JSON.stringify(launch) + "\\n");
  process.exit(0);
}`;
const SET_BY_TOOLS = /^(npm_.*|PATH|_|SHLVL|(OLD)?PWD|NODE|INIT_CWD|COLOR|EDITOR|FORCE_COLOR)$/i;
const LIMITS = { seconds: 60, memoryMb: 2_048, processes: 256, diskMb: 512, outputMb: 64 };

/** Each call of a known runner that `line` makes. */
export async function launchesOf(
  line: string,
  { files, packages }: LaidProject,
  jail: Jail,
): Promise<Launch[]> {
  const heard: Launch[] = [];
  let ourOptions = "";
  const run = jail.start({
    ...{ files: { ...files, [SPY_FILE]: SPY }, packages, tools: [], limits: LIMITS },
    command({ project, report }) {
      ourOptions = `--require ${JSON.stringify(`${project}/${SPY_FILE}`)}`;
      // The spy's own call shows the variables as they are before the wrapper.
      const env = { NODE_OPTIONS: ourOptions, GRADEBOX_SPY: report };
      return { line: `node ${SPY_FILE} && ${line}`, env };
    },
    onReport: (text) => heard.push(JSON.parse(text) as Launch),
  });
  await run.ended;
  const [before, ...launches] = heard;
  const clean = (text: string): string =>
    text.replace(ourOptions, "").trim().replaceAll(run.places.project, ".");
  return launches.map(({ folder, words, env }) => {
    const set = Object.entries(env).filter(
      ([name, value]) => value !== before!.env[name] && !SET_BY_TOOLS.test(name),
    );
    return {
      folder: clean(folder),
      words: words.map(clean),
      env: Object.fromEntries(set.map(([name, value]) => [name, clean(value)])),
    };
  });
}

/** The scripts that a build writes anew. They are the output of an earlier build, and nobody's work. */
export async function rebuiltBy(
  line: string,
  { files, packages }: LaidProject,
  jail: Jail,
): Promise<string[]> {
  const scripts = Object.keys(files).filter(isScriptFile);
  const markOf = (path: string): string => `\n// ${JSON.stringify(path)}\n`;
  const marked = scripts.map((path) => [path, String(files[path]) + markOf(path)]);
  const { collected } = await jail.start({
    ...{ packages, tools: [], limits: LIMITS, collect: scripts },
    files: { ...files, ...Object.fromEntries(marked) },
    command: () => ({ line }),
  }).ended;
  return scripts.filter((path) => collected[path]?.includes(markOf(path).trim()) === false);
}
