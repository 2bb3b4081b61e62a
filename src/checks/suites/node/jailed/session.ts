// The plan of this run, and the line to the host.
import * as fs from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { AnyFunction, Fields } from "../../../../sandbox/guest/harness/session.js";
import {
  ENTRY_VARIABLE,
  groupOf,
  originalOf,
  PLAN_FILE,
  signer,
  type Entry,
  type Plan,
  type RunEvent,
  type Sign,
} from "./protocol.js";

export type { AnyFunction, Fields };

// Tests and students replace built-ins, so these are taken before either loads.
export const { apply, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
export const { setInterval, setTimeout, clearTimeout } = globalThis;
export const { readFileSync, writeFileSync, existsSync, statSync } = fs;
const { writeSync } = fs;
const { stringify } = JSON;
const { setPrototypeOf } = Object;
const RealError = Error;
const { reallyExit } = process as unknown as Fields;

const { secret, ...places } = JSON.parse(process.env[ENTRY_VARIABLE]!) as Entry;
const planText = readFileSync(join(places.project, PLAN_FILE), "utf8");
const signature = signer(secret, planText);
const report = fs.openSync(places.report, "a");

export const { project, cache } = places;
export const plan = JSON.parse(planText) as Plan;

export function send(event: RunEvent): void {
  const json = stringify(setPrototypeOf(event, null));
  writeSync(report, `\n${signature(json)} ${json}\n`);
}

const noted: Record<string, true> = Object.create(null);

export function note(what: Sign["what"], name: string, variant = ""): void {
  const id = `${what} ${name} ${variant}`;
  if (!noted[id]) send({ kind: "sign", what, name, variant });
  noted[id] = true;
}

/** Ends this process, whatever servers and exit handlers it has. */
export function leave(code = 0): void {
  reallyExit(code);
}

/** The processes that tests start from here on get neither the secret nor this script. */
export function hideEntry(): void {
  delete process.env[ENTRY_VARIABLE];
  process.env.NODE_OPTIONS = process.env.NODE_OPTIONS?.replaceAll(
    `--require ${stringify(__filename)}`,
    "",
  );
}

export function isObject(value: unknown): value is Fields {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

/** Puts `around` in the place of a method. It is given the call that would have been made. */
export function wrap(
  owner: Fields,
  key: string,
  around: (call: () => unknown, args: Fields[], self: Fields) => unknown,
): void {
  if (typeof owner[key] !== "function") return;
  owner[key] = new Proxy(owner[key] as AnyFunction, {
    apply: (method, self, args) => around(() => apply(method, self, args), args, self),
  });
}

/** The path that a file has in the project as it was laid out. A package's file has none. */
export function laidPath(file: string): string | undefined {
  const whole = file.startsWith("file:") ? fileURLToPath(file) : file;
  const path = relative(project, whole).replaceAll(sep, "/");
  if (!whole.startsWith(project) || /(^|\/)node_modules\//.test(path)) return undefined;
  return originalOf(path, plan.files) ?? path;
}

type Owner = "student" | "instructor" | "other";
const owners: Record<string, Owner> = Object.create(null);
for (const path of plan.files)
  owners[join(project, path)] = owners[pathToFileURL(join(project, path)).href] = "instructor";
for (const path of plan.studentFiles)
  owners[join(project, path)] = owners[pathToFileURL(join(project, path)).href] = "student";

export function ownerOf(file: string): Owner {
  if (owners[file]) return owners[file];
  const path = laidPath(file);
  return (owners[file] =
    path === undefined ? "other" : (owners[join(project, path)] ?? "instructor"));
}

/** The calls that led to `below`, innermost first. This is far quicker than reading a stack. */
export function callSites(most: number, below: AnyFunction = callSites): NodeJS.CallSite[] {
  const { prepareStackTrace, stackTraceLimit } = RealError;
  const holder: Fields = {};
  RealError.prepareStackTrace = (_, sites) => sites;
  RealError.stackTraceLimit = most;
  RealError.captureStackTrace(holder, below);
  const sites = holder.stack as NodeJS.CallSite[];
  RealError.prepareStackTrace = prepareStackTrace;
  RealError.stackTraceLimit = stackTraceLimit;
  return sites;
}

/** Whose code has led to this call, innermost first, as in "instructor student ". */
export function callers(): string {
  const sites = callSites(40);
  let all = "";
  for (let at = 0; at < sites.length; at++) {
    const owner = ownerOf(sites[at]!.getFileName() ?? "");
    if (owner !== "other" && !(sites[at] as Fields).isAsync()) all += `${owner} `;
  }
  return all;
}

export function isStudentCalling(): boolean {
  return callers()[0] === "s";
}

const skipped = new Set(
  Object.entries(plan.skip).flatMap(([file, keys]) => keys.map((key) => `${key} ${file}`)),
);
for (const file of plan.studentFiles) skipped.add(` ${file}`);

export function isPassedOver(file: string, key = ""): boolean {
  return skipped.has(`${key} ${file}`) || (key !== "" && isPassedOver(file, groupOf(key)));
}

/** Those of a runner's items whose file is to be run, in an order that every run shares. */
export function wantedInOrder<Item>(items: Item[], fileOf: (item: Item) => string): Item[] {
  return items
    .filter((item) => !isPassedOver(laidPath(fileOf(item)) ?? ""))
    .sort((a, b) => Number(fileOf(a) > fileOf(b)) - Number(fileOf(a) < fileOf(b)));
}

export function keyIn(group: string, index: number): string {
  return group === "" ? `${index}` : `${group}.${index}`;
}
