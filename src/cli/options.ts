import { InvalidArgumentError, Option } from "commander";

/** A parser for a flag that takes a whole number. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function seedOption(description: string): Option {
  return new Option("--seed <number>", description).argParser(
    wholeNumber(0, Number.MAX_SAFE_INTEGER),
  );
}

export function jobsOption(): Option {
  return new Option("--jobs <count>", "worker processes (default: one for each core)").argParser(
    wholeNumber(1, 256),
  );
}

export function commaList(text: string): string[] {
  return text.split(",");
}

export function onlyOption(): Option {
  return new Option("--only <parts>", "only these parts, separated by commas").argParser(commaList);
}

export function jsonOption(): Option {
  return new Option("--json", "print one JSON document and nothing else");
}

export function queueOption(
  description = "send the work to `gradebox worker` through Redis or Valkey",
): Option {
  return new Option("--queue <redis-url>", description);
}

export function asOption(): Option {
  return new Option("--as <name>", "who is deciding, for the history (default: your login)");
}
