import { randomBytes } from "node:crypto";
import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { appendToFile, writeAtomically } from "../../base/storage/atomic.js";
import { checked } from "../folder/schemas.js";
import { stepSchema, type LoggedStep } from "./steps.js";

const FORMAT_VERSION = 1;
const NEWLINE = 0x0a;

/**
 * The steps in a folder's marking/. Each run writes to a file of its own, a step to a line, so
 * writers need no lock, and a line that a killed run cut short is always the last of its file.
 */
export class MarkingLog {
  private readonly folder: string;
  /** How far each file has been read. */
  private readonly places = new Map<string, { bytes: number; lines: number }>();
  private own: string | undefined;

  constructor(
    out: string,
    private readonly assignment: string,
  ) {
    this.folder = join(out, "marking");
  }

  /** The steps that anybody has written since the last call, in no particular order. */
  readNew(): LoggedStep[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    // macOS leaves "._" files on other systems' disks.
    const read = names
      .filter((name) => name.endsWith(".jsonl") && !name.startsWith("."))
      .map((name) => ({ name, ...this.readOn(name) }));
    for (const { name, place } of read) this.places.set(name, place);
    return read.flatMap(({ steps }) => steps);
  }

  /** How many lines of steps have been read from each file, by its name. */
  lengths(): Record<string, number> {
    return Object.fromEntries([...this.places].map(([name, { lines }]) => [name, lines - 1]));
  }

  /** Returns once the steps are on the disk. */
  append(steps: readonly LoggedStep[]): void {
    const lines = steps.map((step) => `${JSON.stringify(step)}\n`).join("");
    const path = this.own;
    // A failed write may leave half a line, after which that file must get no more.
    this.own = undefined;
    if (path && existsSync(path)) {
      appendToFile(path, lines, { durable: true });
      this.own = path;
      return;
    }
    const day = new Date().toISOString().slice(0, 10);
    const fresh = join(this.folder, `${day}-${randomBytes(8).toString("hex")}.jsonl`);
    const heading = JSON.stringify({ formatVersion: FORMAT_VERSION, assignment: this.assignment });
    writeAtomically(fresh, `${heading}\n${lines}`, { durable: true });
    this.own = fresh;
  }

  private readOn(name: string): { steps: LoggedStep[]; place: { bytes: number; lines: number } } {
    const path = join(this.folder, name);
    const { bytes, lines } = this.places.get(name) ?? { bytes: 0, lines: 0 };
    const added = bytesFrom(path, bytes);
    const whole = added.lastIndexOf(NEWLINE) + 1;
    // A file is made whole, with its first line, so one without it has not arrived in full.
    if (bytes + whole === 0) {
      throw new UserError(
        `${path} is empty, and should hold marks or comments. If it is still being copied, wait. Otherwise restore it from a backup, or move it away.`,
      );
    }
    const texts = added.toString("utf8", 0, whole).split("\n").slice(0, -1);
    const steps = texts.flatMap((text, index) => this.parse(text, path, lines + index + 1));
    return { steps, place: { bytes: bytes + whole, lines: lines + texts.length } };
  }

  private parse(text: string, path: string, line: number): LoggedStep[] {
    if (line > 1 && text.trim() === "") return [];
    const fields = jsonIn(text);
    const { formatVersion, assignment } = fields ?? {};
    if (line > 1) {
      const step = checked<LoggedStep>(stepSchema, fields);
      if (step) return [step];
    } else if (typeof formatVersion === "number" && formatVersion > FORMAT_VERSION) {
      throw new UserError(
        `${path} was written by a newer Gradebox (format ${formatVersion}). Update Gradebox to read it.`,
      );
    } else if (formatVersion === FORMAT_VERSION && typeof assignment === "string") {
      if (assignment === this.assignment) return [];
      throw new UserError(
        `${path} holds marking of ${assignment}, not ${this.assignment}. Move it away.`,
      );
    }
    const cure = line > 1 ? "delete that line, and lose the one step in it" : "move it away";
    throw new UserError(
      `${path} is damaged at line ${line}. Restore it from a backup, or ${cure}.`,
    );
  }
}

function jsonIn(text: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function bytesFrom(path: string, start: number): Buffer {
  const bytes = Buffer.alloc(Math.max(0, statSync(path).size - start));
  if (bytes.length === 0) return bytes;
  const file = openSync(path, "r");
  try {
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
  } finally {
    closeSync(file);
  }
}
