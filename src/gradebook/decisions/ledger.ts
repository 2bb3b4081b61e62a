import { join } from "node:path";
import { DamagedFileError } from "../../base/storage/stored.js";
import { decisionFilesIn, readDecisionFile } from "../../migrations/decisions.js";
import { checked, decisionSchema } from "../folder/schemas.js";
import type { StoredClass } from "../folder/stored-class.js";
import { MarkingLog } from "./log.js";
import { commandStep, type LoggedStep } from "./steps.js";
import type { Decision } from "./types.js";

/** All that people have decided in one graded folder: comments, marks, overrides and excuses. */
export class Ledger {
  readonly steps = new Map<string, LoggedStep>();
  private readonly log: MarkingLog;
  /** Steps from a decisions.json that marking/ does not have yet. */
  private unmigrated: LoggedStep[];

  constructor(
    private readonly folder: string,
    stored: Pick<StoredClass, "assignment" | "students">,
    decisionFiles = decisionFilesIn(folder),
  ) {
    this.log = new MarkingLog(folder, stored.assignment);
    this.readNew();
    this.unmigrated = this.keepNew(
      // A step's id follows from its decision, so every copy of the folder makes the same steps.
      decisionFiles.flatMap((path) =>
        readDecisionFile(path, stored).map((fields) => {
          const decision = checked<Decision>(decisionSchema, fields);
          if (!decision) throw new DamagedFileError(path);
          return commandStep([decision]);
        }),
      ),
    );
  }

  /** The steps that anybody has stored since the last call. */
  readNew(): LoggedStep[] {
    return this.keepNew(this.log.readNew());
  }

  /** Returns once the steps are on the disk. `readNew` then gives them. */
  append(steps: readonly LoggedStep[]): void {
    const all = [...this.unmigrated, ...steps];
    if (all.length > 0) this.log.append(all);
    this.unmigrated = [];
  }

  /** The files that have fewer steps than a class remembers, or that are gone. */
  lostSince({ logs = {} }: StoredClass): string[] {
    const now = this.log.lengths();
    const lost = Object.keys(logs).filter((name) => (now[name] ?? 0) < logs[name]!);
    return lost.map((name) => join(this.folder, "marking", name));
  }

  /** Stops counting a file as lost if a merged copy had all of it. `merged` is that copy's `logs`. */
  forgetLossesIn({ logs = {} }: StoredClass, merged: StoredClass["logs"] = {}): void {
    const now = this.log.lengths();
    for (const [name, steps] of Object.entries(logs)) {
      if ((now[name] ?? 0) < steps && (merged[name] ?? 0) >= steps) delete logs[name];
    }
  }

  /** The `logs` to store with a class. No length ever falls, so that a loss is reported again. */
  lengthsFor({ logs = {} }: Pick<StoredClass, "logs">): StoredClass["logs"] {
    const all = { ...logs };
    for (const [name, now] of Object.entries(this.log.lengths())) {
      all[name] = Math.max(now, logs[name] ?? 0);
    }
    return Object.keys(all).length > 0 ? all : undefined;
  }

  private keepNew(steps: readonly LoggedStep[]): LoggedStep[] {
    return steps.filter((step) => !this.steps.has(step.id) && this.steps.set(step.id, step));
  }
}
