// What `process` knows of a load: its arguments, its input, its folder and how it ends.
import { canPrint, print, takePrinted } from "./console.js";
import { askHost } from "./host.js";
import type { ProgramLoad } from "./protocol.js";

export const PROJECT_ROOT = "/project";
/** The main file while checks call an export, so that `require.main === module` is false there. */
const GRADER = "/grader.js";

const { apply } = Reflect;
const { slice } = String.prototype;

interface Program {
  main: string;
  args: string[];
  stdin: string;
  folder: string;
  reads: string[] | undefined;
  roomForErrors: number;
  exitCode(): number;
  /** Unset while no file has been touched. */
  readFile?(path: string): string | undefined;
}

function atStart(inputs: ProgramLoad | undefined): Program {
  return {
    main: GRADER,
    args: inputs?.args ?? [],
    stdin: inputs?.stdin ?? "",
    folder: PROJECT_ROOT,
    reads: inputs?.reads,
    roomForErrors: 10_000,
    exitCode: () => 0,
    readFile: undefined,
  };
}

let program = atStart(undefined);

export function resetProgram(inputs: ProgramLoad | undefined): void {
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

/** Standard error goes with the output, unless a check judges a whole program's. */
export function printError(text: string): void {
  if (program.reads === undefined) return print(text);
  if (program.roomForErrors <= 0) return;
  const kept: string = apply(slice, text, [0, program.roomForErrors]);
  program.roomForErrors -= kept.length;
  askHost("errors", kept);
}

/** False once nothing need be formatted for standard error. */
export function canPrintError(): boolean {
  return program.reads === undefined ? canPrint() : program.roomForErrors > 0;
}

/** `readFile` gives the text at an absolute path. */
export function offerFiles(readFile: (path: string) => string | undefined): void {
  program.readFile = readFile;
}

export function reportFiles(): void {
  const { reads = [], readFile } = program;
  for (let index = 0; readFile && index < reads.length; index++) {
    const text = readFile(`${PROJECT_ROOT}/${reads[index]}`);
    askHost("file", text === undefined ? `${index}` : `${index}\n${text}`);
  }
}

/** The host ends the call, and ignores whatever code does after catching this throw. */
export function exit(code: number): never {
  askHost("printed", takePrinted());
  reportFiles();
  askHost("exit", `${code}\n${new Error().stack}`);
  throw "The program has exited.";
}

export function endProgram(): never {
  const { exitCode } = program;
  return exit(exitCode());
}
