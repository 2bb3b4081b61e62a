import { spawn } from "node:child_process";
import { once } from "node:events";
import { realpathSync, statSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onExit } from "signal-exit";
import { UserError } from "../../../base/errors.js";
import { writeFolder } from "../../../base/storage/folders.js";
import { makeScratch, removeAbandoned } from "../../../base/storage/scratch.js";
import { packagedIds } from "../../../grading/assignment/locate.js";
import { loadAssignment } from "../../../grading/load-assignment.js";
import { findOnDisk, Locator, readSource } from "./locate.js";
import { buildProgram, LAUNCHER, SourceError, type Program } from "./program.js";

const SCRATCH = "gradebox-run-";

export interface RunFileOptions {
  file: string;
  args: string[];
  /** Whose provided modules to use. The default is those of every packaged assignment. */
  assignment?: string;
  onNote: (text: string) => void;
}

/** Runs a file under Node, outside the sandbox, on this terminal. Returns its exit code. */
export async function runFile({ file, args, assignment, onNote }: RunFileOptions): Promise<number> {
  const path = findEntry(file);
  const packs = await Promise.all((assignment ? [assignment] : packagedIds()).map(loadAssignment));
  const locator = new Locator(packs);
  let program: Program;
  try {
    program = await buildProgram(readSource(path), locator, packs[0]?.outline.typescript);
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    onNote(error.message);
    return 1;
  }
  const vitest = program.packages.get("vitest");
  // Such a file works only under its runner.
  if (vitest) return runNode([join(dirname(vitest), "vitest.mjs"), "run", path, ...args]);

  for (const note of locator.notes) onNote(`Note: ${note}`);
  await removeAbandoned(homeOf(program), SCRATCH);
  const { path: folder } = await makeScratch(homeOf(program), SCRATCH);
  writeFolder(folder, program.files);
  const exitCode = await runNode(["--enable-source-maps", join(folder, LAUNCHER), ...args]);
  if (exitCode === 0 && program.onlyDeclares)
    onNote(
      `Note: ${file} only declares things, so nothing happened. Run a file that imports and calls them.`,
    );
  return exitCode;
}

function findEntry(file: string): string {
  const found = statSync(file, { throwIfNoEntry: false });
  if (found?.isDirectory()) throw new UserError(`${file} is a folder. Name a .ts or .js file.`);
  const path = found ? resolve(file) : findOnDisk(resolve(file));
  if (!path) throw new UserError(`There is no file ${file}.`);
  if (/\.[cm]?[jt]s$/i.test(path)) return realpathSync(path);
  throw new UserError(`${file} cannot be run. Open or name a .ts or .js file.`);
}

/** Node finds a package only from below the node_modules that holds it. */
function homeOf({ packages }: Program): string {
  const homes = [...packages].map(([name, manifest]) =>
    manifest.slice(0, -join(name, "package.json").length),
  );
  return homes.sort((a, b) => b.length - a.length)[0] ?? tmpdir();
}

async function runNode(args: string[]): Promise<number> {
  const child = spawn(process.execPath, args, { stdio: "inherit" });
  onExit(() => void child.kill());
  const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
  return code ?? 128 + constants.signals[signal];
}
