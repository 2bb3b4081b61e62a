// All that the site takes from the term file, the roster, the course files and the links.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf } from "../../base/errors.js";
import { hashOf } from "../../base/hash.js";
import { loadGroups, loadRules } from "../../gradebook/course/load-rules.js";
import type { Rules } from "../../gradebook/course/rules.js";
import { readTermFile, type TermFile } from "../../gradebook/term/file.js";
import { grantExtraDays } from "../../gradebook/term/term.js";
import type { Outline } from "../../grading/assignment/types.js";
import { partnersIn } from "../../intake/people/groups.js";
import { linksPath, readLinks, secretOf } from "./links.js";
import { readMembers, type Member } from "./members.js";

export interface AssignmentSettings {
  course?: string;
  rules: Rules;
  /** The ids of those who share a student's attempts, with the student's own. */
  groupOf(id: string): string[];
}

export interface Settings {
  term: TermFile;
  /** By id. */
  students: Map<string, Member>;
  lateDaysOf(student: Member): number;
  /** By the assignment's folder. */
  assignments: Map<string, AssignmentSettings>;
}

/** Follows edits to the files. While an edit has a slip in it, the last sound settings hold. */
export class LiveSettings {
  current!: Settings;
  /** Hears of each edit that was taken up. */
  onChange?: () => void;
  private members: Member[] = [];
  /** By a hash, so that the time of a look-up tells nothing of any secret. */
  private bySecret = new Map<string, Member>();
  private stamps = { settings: "", links: "" };
  private refreshing: Promise<void> = Promise.resolve();

  private constructor(
    private readonly path: string,
    private readonly outlines: Map<string, Outline>,
    private readonly onNote: (note: string) => void,
  ) {}

  /** `outlines` are by the assignment's folder. */
  static async open(
    term: TermFile,
    outlines: ReadonlyMap<string, Outline>,
    onNote: (note: string) => void,
  ): Promise<LiveSettings> {
    const settings = new LiveSettings(term.path, new Map(outlines), onNote);
    settings.stamps.settings = stampOf(filesOf(term));
    await settings.load(term);
    return settings;
  }

  memberWith(secret: string): Member | undefined {
    return this.bySecret.get(hashOf(secret));
  }

  /** Applies the course file to the outline of a new grader. */
  useOutline(folder: string, outline: Outline): Promise<void> {
    this.outlines.set(folder, outline);
    this.stamps = { ...this.stamps, settings: "" };
    return this.refresh();
  }

  refresh(): Promise<void> {
    return (this.refreshing = this.refreshing.then(() =>
      this.takeUpEdits().catch((error) => this.onNote(messageOf(error))),
    ));
  }

  private async takeUpEdits(): Promise<void> {
    const old = this.stamps;
    const settings = stampOf(filesOf(this.current.term));
    this.stamps = { settings, links: stampOf([linksPath(this.path)]) };
    if (settings !== old.settings) {
      try {
        await this.load(readTermFile(this.path));
        this.onChange?.();
      } catch (error) {
        this.onNote(`${messageOf(error)} The site keeps its earlier settings.`);
      }
    } else if (this.stamps.links === old.links) return;
    // If the links cannot be read, nobody is let in, since any of them may have been renewed.
    this.bySecret = new Map();
    const links = readLinks(this.path);
    if (links)
      this.bySecret = new Map(this.members.map((one) => [hashOf(secretOf(links, one)), one]));
  }

  private async load(term: TermFile): Promise<void> {
    const members = await readMembers(term);
    const students = members.filter(({ role }) => role === "student");
    const assignments = new Map<string, AssignmentSettings>();
    for (const [folder, outline] of this.outlines) {
      const listed = term.assignments.find((one) => resolve(one.folder) === resolve(folder));
      const { course } = listed ?? this.current.assignments.get(folder)!;
      const apply = await loadRules(course === undefined ? undefined : { path: course }, outline);
      const groupOf = partnersIn(await loadGroups(course), students);
      assignments.set(folder, { course, groupOf, rules: apply({ students, roster: term.roster }) });
    }
    const { extra } = grantExtraDays(term, students);
    this.members = members;
    this.current = {
      ...{ term, assignments },
      students: new Map(students.map((one) => [one.id, one])),
      lateDaysOf: (student) => term.lateDays + (extra.get(student) ?? 0),
    };
  }
}

function filesOf({ path, roster, assignments }: TermFile): string[] {
  return [path, roster, ...assignments.map(({ course }) => course)].flatMap((file) => file ?? []);
}

function stampOf(paths: readonly string[]): string {
  const found = paths.map((path) => statSync(path, { throwIfNoEntry: false }));
  return found.map((file) => [file?.ino, file?.size, file?.ctimeMs]).join();
}
