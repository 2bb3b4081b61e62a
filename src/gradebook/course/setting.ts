import { readFileSync, statSync } from "node:fs";
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  Scalar,
  type Document,
} from "yaml";
import { UserError } from "../../base/errors.js";
import { decodeFile, encodingNotes } from "../../base/text/decode.js";
import { findPart } from "../../grading/assignment/parts.js";

const MOST = 1_000_000;
const MOST_BYTES = 1024 * 1024;

interface Origin {
  path: string;
  document: Document;
  lines: LineCounter;
}

/** Names match whatever their letter case and spacing: `timeZone`, `time zone`, `time_zone`. */
export function looseKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** Opens a course or term file. The notes say how it was decoded, where that is a guess. */
export function openSettings(path: string, kind: string): { file: Setting; notes: string[] } {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new UserError(`The ${kind} file ${path} does not exist.`);
  if (found.isDirectory() || found.size > MOST_BYTES) {
    throw new UserError(`${path} is not a ${kind} file, which is YAML text of at most 1 MB.`);
  }
  const decoded = decodeFile(readFileSync(path));
  return { file: Setting.parse(path, decoded.text), notes: encodingNotes(path, decoded) };
}

/** One value in a YAML file, which knows its line and so can say where it is wrong. */
export class Setting {
  private constructor(
    private readonly origin: Origin,
    readonly name: string,
    private readonly node: unknown,
    private readonly offset: number,
  ) {}

  static parse(path: string, text: string): Setting {
    const lines = new LineCounter();
    // With the failsafe schema every value is text, so the id 00417 keeps its zeros.
    const options = { schema: "failsafe", lineCounter: lines, prettyErrors: false };
    // Text pasted from a web page brings no-break spaces, which YAML does not count as spaces.
    const document = parseDocument(text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " "), options);
    const origin = { path, document, lines };
    const [error] = document.errors;
    if (error) new Setting(origin, "", null, error.pos[0]).fail(`${error.message}.`);
    return new Setting(origin, "the file", document.contents, 0);
  }

  get place(): string {
    return `${this.origin.path}, line ${this.origin.lines.linePos(this.offset).line}`;
  }

  get isMap(): boolean {
    return isMap(this.node);
  }

  get isList(): boolean {
    return isSeq(this.node);
  }

  fail(problem: string): never {
    throw new UserError(`${this.place}: ${problem}`);
  }

  /** Fails with what the value should have been. */
  reject(wanted: string): never {
    const given = isScalar(this.node) && this.node.value ? `, not "${this.node.value}"` : "";
    return this.fail(`${this.name} must be ${wanted}${given}.`);
  }

  text(wanted = "one value"): string {
    const text = isScalar(this.node) ? String(this.node.value ?? "").trim() : "";
    return text || this.reject(wanted);
  }

  /** A number that is not negative, and whatever word follows it. */
  quantity(wanted: string): { amount: number; unit: string } {
    // A comma before three digits might part thousands, so it is not taken for a decimal mark.
    const match = /^\+?(\d+(?:\.\d+|,\d{1,2})?|\.\d+)\s*([a-z%]*)$/i.exec(this.text(wanted));
    if (!match) this.reject(wanted);
    const amount = Number(match[1]!.replace(",", "."));
    if (amount > MOST) this.fail(`${this.name} must be at most ${MOST.toLocaleString("en-US")}.`);
    return { amount, unit: match[2]!.toLowerCase() };
  }

  points(): number {
    const wanted = "a number of points, such as 5";
    const { amount, unit } = this.quantity(wanted);
    return /^(points?|pts?)?$/.test(unit) ? amount : this.reject(wanted);
  }

  oneOf<Choice extends string>(choices: readonly Choice[]): Choice {
    const wanted = choices.join(" or ");
    const text = looseKey(this.text(wanted));
    return choices.find((choice) => choice === text) ?? this.reject(wanted);
  }

  /** The `name: value` lines under this one. */
  entries(): Setting[] {
    if (this.node === null || (isScalar(this.node) && !this.node.value)) return [];
    if (!isMap(this.node)) return this.reject('lines of the form "name: value"');
    return this.node.items.map(({ key, value }) => {
      const node = isAlias(value) ? value.resolve(this.origin.document) : value;
      const offset = (isNode(key) ? key.range?.[0] : undefined) ?? this.offset;
      return new Setting(this.origin, String(key).trim(), node, offset);
    });
  }

  /** The items of a list, each called `name` in messages. Text with commas in it is a list too. */
  items(name: string, wanted: string): Setting[] {
    if (this.node === null) return [];
    if (isScalar(this.node)) {
      const texts = String(this.node.value ?? "").split(/[,;]/);
      return texts
        .filter((text) => text.trim())
        .map((text) => new Setting(this.origin, name, new Scalar(text), this.offset));
    }
    if (!isSeq(this.node)) return this.reject(wanted);
    return this.node.items.map((item) => {
      const node = isAlias(item) ? item.resolve(this.origin.document) : item;
      const offset = (isNode(item) ? item.range?.[0] : undefined) ?? this.offset;
      return new Setting(this.origin, name, node, offset);
    });
  }

  /** As `entries`, where only these names may occur. They are spelt as freely as parts are. */
  fields<Name extends string>(names: readonly Name[]): Map<Name, Setting> {
    const fields = new Map<Name, Setting>();
    for (const entry of this.entries()) {
      const name =
        (findPart(names, entry.name) as Name | undefined) ??
        entry.fail(`"${entry.name}" is not known in ${this.name}. Use ${names.join(", ")}.`);
      if (fields.has(name)) entry.fail(`${name} is given twice.`);
      fields.set(name, entry);
    }
    return fields;
  }
}
