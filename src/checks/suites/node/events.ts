// Reads the lines of a jail's report. They come from a process that runs a student's code.
import { readDeclared, readProblem, text, type Fields } from "../untrusted.js";
import { SIGN_KINDS, type ResolvedConfig, type RunEvent } from "./jailed/protocol.js";

const MOST_TEXT = 8_000;
const MOST_DEPTH = 50;

const short = (value: unknown): string => text(value).slice(0, MOST_TEXT);
const whole = (value: unknown): number => (Number.isSafeInteger(value) ? (value as number) : 0);
const texts = (value: unknown): string[] => (Array.isArray(value) ? value.map(short) : []);

function boundedProblem(value: unknown): ReturnType<typeof readProblem> {
  const fields = Object.entries(Object(value) as Fields).map(([name, each]) => [name, short(each)]);
  return readProblem(Object.fromEntries(fields));
}

function readConfig({ configFiles, setup, settings, differences }: Fields): ResolvedConfig {
  const given = Object(settings) as Fields;
  const flags = ["clearMocks", "resetMocks", "restoreMocks", "fakeTimers"].filter(
    (name) => given[name] === true,
  );
  return {
    ...{ configFiles: texts(configFiles), setup: texts(setup), differences: texts(differences) },
    settings: {
      ...Object.fromEntries(flags.map((name) => [name, true])),
      ...(typeof given.timeoutMs === "number" && { timeoutMs: given.timeoutMs }),
    },
  };
}

function readFields(fields: Fields): RunEvent | undefined {
  const { kind } = fields;
  const [file, key] = [short(fields.file), /^[\d.]{0,200}/.exec(text(fields.key))![0]];
  const phase = fields.phase === "load" ? "load" : "after";
  switch (kind) {
    case "config":
      return { kind, config: readConfig(Object(fields.config) as Fields) };
    case "step":
      return {
        kind,
        phase: fields.phase === "test" ? "test" : phase,
        file,
        key,
        timeoutMs: fields.timeoutMs === undefined ? undefined : whole(fields.timeoutMs),
      };
    case "test":
    case "focused":
      return {
        kind,
        file,
        key,
        titles: readDeclared(fields).titles.slice(0, MOST_DEPTH),
        stack: short(fields.stack),
      };
    case "end":
      return {
        kind,
        file,
        key,
        isSkipped: fields.isSkipped === true,
        problem: fields.problem ? boundedProblem(fields.problem) : undefined,
      };
    case "failed":
      return { kind, phase, file, problem: boundedProblem(fields.problem) };
    case "closed":
      return { kind, file };
    case "print":
      return { kind, text: short(fields.text) };
    case "exit":
      return { kind, code: whole(fields.code), stack: short(fields.stack) };
    case "service":
      return {
        kind,
        port: whole(fields.port),
        hasEnded: fields.hasEnded === true,
        text: short(fields.text),
      };
    case "sign": {
      const what = SIGN_KINDS.find((each) => each === fields.what);
      return (
        what && {
          kind,
          what,
          name: text(fields.name).slice(0, 200),
          variant: text(fields.variant).slice(0, 200),
        }
      );
    }
    case "stuck":
    case "done":
      return { kind };
    default:
      return undefined;
  }
}

/** Gives nothing for a line that our script did not write. */
export function readEvent(line: string, signature: (json: string) => string): RunEvent | undefined {
  const json = line.slice(line.indexOf(" ") + 1);
  if (!line.startsWith(`${signature(json)} `)) return undefined;
  try {
    return readFields(Object(JSON.parse(json)) as Fields);
  } catch {
    return undefined;
  }
}
