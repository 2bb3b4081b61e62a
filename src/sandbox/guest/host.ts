import type { Question, SandboxRule } from "./protocol.js";

export type HostFunction = (message: string) => string;

let host: HostFunction;

export function keepHost(given: HostFunction): void {
  host = given;
}

/** Only text goes either way, so the engine never copies one of the student's objects. */
export function askHost(question: Question, content = ""): string {
  return host(`${question}\n${content}`);
}

/** A rule of the sandbox was broken. The host puts it into words. */
export class BrokenRule {
  constructor(
    readonly rule: SandboxRule,
    readonly detail: string,
  ) {}
}
