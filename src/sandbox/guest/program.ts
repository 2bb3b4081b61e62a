// What `process` knows of a load: its arguments, its input, its folder and how it ends.
import { takePrinted } from "./console.js";
import { askHost } from "./host.js";
import type { LoadRequest } from "./protocol.js";

export const PROJECT_ROOT = "/project";
/** Where checks call into a file, that file is not the program, as the usual guards find. */
const GRADER = "/grader.js";

interface Program {
  main: string;
  args: string[];
  stdin: string;
  folder: string;
  exitCode(): number;
}

function atStart(inputs: LoadRequest["program"]): Program {
  return {
    main: GRADER,
    args: inputs?.args ?? [],
    stdin: inputs?.stdin ?? "",
    folder: PROJECT_ROOT,
    exitCode: () => 0,
  };
}

let program = atStart(undefined);

export function resetProgram(inputs: LoadRequest["program"]): void {
  program = atStart(inputs);
}

export function nameMainFile(filename: string): void {
  program.main = filename;
}

/** The main file's path, and then the arguments. */
export function programArguments(): string[] {
  return [program.main, ...program.args];
}

/** All of the input that is left. Files and streams read from the same one. */
export function takeStdin(): string {
  const { stdin } = program;
  program.stdin = "";
  return stdin;
}

export function workingFolder(): string {
  return program.folder;
}

export function changeFolder(folder: string): void {
  program.folder = folder;
}

/** `exitCode` is called when a whole program has nothing left to do. */
export function whenIdle(exitCode: () => number): void {
  program.exitCode = exitCode;
}

/** The host ends the call, and ignores whatever code does after catching this throw. */
export function exit(code: number): never {
  askHost("printed", takePrinted());
  askHost("exit", `${code}\n${new Error().stack}`);
  throw "The program has exited.";
}

export function endProgram(): never {
  const { exitCode } = program;
  return exit(exitCode());
}
