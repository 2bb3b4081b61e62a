// Words a limit that was passed, and a loop that was shown never to end.
import type { Failure, Location } from "../../base/failure.js";
import { plural } from "../../base/text/plural.js";
import type { LoopExit, ModuleId, Modules } from "../../source/bundle/modules.js";
import { locateOffset } from "../../source/bundle/places.js";
import { writtenNames } from "../../source/bundle/renamed.js";
import type { Course } from "../guest/protocol.js";
import { locate, NEVER_SETTLES } from "./explain.js";
import { FULL_OVERRUNS } from "./limits.js";
import type { Overrun } from "./meter.js";

/** The limits that held for the call. */
export interface Allowed {
  seconds: number;
  /** What `seconds` would have been without earlier overruns. */
  fullSeconds: number;
  sandboxSeconds: number;
  memoryMb: number;
}

type Explained = Required<Pick<Failure, "reason" | "cause">>;

export function outOfMemory(memoryMb: number): Explained {
  const reason = `Your code ran out of memory (the limit is ${memoryMb} MB).`;
  return { reason, cause: { kind: "overran", of: "call", limit: "memory" } };
}

export function outOfTime(seconds: number, fullSeconds: number): Explained {
  const cause = { kind: "overran", of: "call", limit: "time" } as const;
  const time = plural(seconds, "second");
  if (seconds === fullSeconds)
    return { reason: `Your code ran out of time (the limit is ${time}).`, cause };
  return {
    reason:
      `Your code ran out of time. It had ${time}, a twentieth of the usual limit, because it had already ` +
      `run out of time or memory ${FULL_OVERRUNS} times. Mend those failures first.`,
    cause: { ...cause, isShortened: true },
  };
}

export function explainOverrun(overrun: Overrun, modules: Modules, allowed: Allowed): Failure {
  if (overrun.of === "sandbox") {
    const reason = explainSlowness(allowed.sandboxSeconds, overrun.draws);
    return { reason, cause: { kind: "overran", of: "sandbox", limit: "time" } };
  }
  const [id, offset = 0] = overrun.loop ?? [];
  if (id === "") {
    const reason = `${NEVER_SETTLES} Timers kept firing until the time ran out.`;
    return { reason, cause: { kind: "overran", of: "timers", limit: "time" } };
  }
  const module = modules.get(id as ModuleId);
  const { origin, loopExits } = module?.kind === "code" ? module : {};
  const loop = origin && locateOffset(origin, offset);
  if (overrun.limit === "stuck") {
    // Without an origin, the code is not the student's, and its names are not theirs to see.
    const exit = origin && loopExits?.[offset];
    const why = exit && whyStuck(exit, overrun, writtenNames(origin.text));
    const reason = `${why || "The condition stays true, and no turn reaches a `break` or a `return`"}, so this loop never ends.`;
    return { reason, cause: { kind: "endless-loop" }, location: loop };
  }
  const { reason, cause } =
    overrun.limit === "time"
      ? outOfTime(allowed.seconds, allowed.fullSeconds)
      : outOfMemory(allowed.memoryMb);
  const location = loop ?? busyLine(overrun.stack ?? "", modules);
  const advice = {
    time: loop
      ? "It was still repeating the code at this line, which never ends or is too slow."
      : location
        ? "It was still at work on this line."
        : "Look for a loop that never ends, or for code that is too slow.",
    memory: loop
      ? "It was still repeating the code at this line, in which something keeps growing."
      : "Look for something that grows without end, or that is far too large.",
  };
  return { reason: `${reason} ${advice[overrun.limit]}`, cause, location };
}

/** Of functions that call each other, the first line is shown, as the innermost varies from run to run. */
function busyLine(stack: string, modules: Modules): Location | undefined {
  const places = locate(stack, modules);
  const isRepeated = (place: Location): boolean =>
    places.some(
      (other) => other !== place && other.file === place.file && other.line === place.line,
    );
  return (
    places.filter(isRepeated).sort((a, b) => a.line - b.line || a.file.localeCompare(b.file))[0] ??
    places[0]
  );
}

function whyStuck(
  { names, mayChange, runaway }: LoopExit,
  { course, numbers }: { course: Course; numbers: number[] },
  asWritten: (name: string) => string,
): string {
  const quote = (name: string): string => `\`${asWritten(name)}\``;
  const list = (items: string[]): string => new Intl.ListFormat("en").format(items);
  if (course === "runaway" && runaway)
    return `${quote(runaway.name)} only gets ${runaway.isRising ? "larger" : "smaller"}, and the condition stays true`;
  if (names.length === 0) return "";
  const [one, several] = !mayChange
    ? ["never changes", "never change"]
    : course === "still"
      ? numbers.length === names.length
        ? [
            `gets stuck at ${list(numbers.map(String))}`,
            `get stuck at ${list(numbers.map(String))}`,
          ]
        : ["stops changing", "stop changing"]
      : ["keeps coming back to the same values", "keep coming back to the same values"];
  return `${list(names.map(quote))} ${names.length === 1 ? one : several}`;
}

function explainSlowness(seconds: number, draws: number): string {
  const budget = `${seconds} seconds of CPU time`;
  if (draws === 0) return `Your code is too slow: its calls took over ${budget} in all.`;
  const about = (value: number): string => Number(value.toPrecision(2)).toLocaleString("en-US");
  return (
    `Your code is too slow to be drawn from as often as its odds need. It takes about ` +
    `${about((seconds * 1000) / draws)} ms a draw, so the budget of ${budget} ran out after about ${about(draws)} draws.`
  );
}
