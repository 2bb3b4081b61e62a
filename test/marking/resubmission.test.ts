import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { report } from "../../src/cli/commands/report.js";
import { anchorAt, findAnchor } from "../../src/gradebook/comments/anchors.js";
import { statusOf } from "../../src/marking/progress.js";
import { attentionOf } from "../support/book.js";
import { at, deskAt, gradedFolder, handIn, STACK } from "../support/marking.js";

const follow = (lines, text, file = "Stack.ts") =>
  findAnchor(anchorAt({ "Stack.ts": STACK }, lines), { [file]: text });

describe("a comment's lines", () => {
  it("are found when they move, are indented anew, or their file is renamed", () => {
    expect(follow(at(4), `// Mine\n\n${STACK}`)).toEqual(at(6));
    expect(follow(at(3, 5), STACK.replaceAll("  ", "\t").replaceAll("\n", "\r\n\r\n"))).toEqual(
      at(5, 9),
    );
    expect(follow(at(5), STACK, "stack.js")).toEqual(at(5, 5, "stack.js"));
    expect(follow(at(8), `\n${STACK}`, "stack.js")).toEqual(at(9, 9, "stack.js"));
  });

  it("are found however they and their neighbours are spaced or wrapped, except within quotes", () => {
    const text = 'function f(a, b) {\n  log("a, b");\n  if (b) {\n    return a / b;\n  }\n}\n';
    const after = (line, changed) =>
      findAnchor(anchorAt({ f: text }, at(line, line, "f")), { f: changed });
    expect(after(4, text.replace("a / b", "a/b"))).toEqual(at(4, 4, "f"));
    expect(after(4, text.replace("a / b", "a\n/ b"))).toEqual(at(4, 5, "f"));
    expect(after(3, text.replace(/(\w) ([(/])|([)/]) /g, "$1$2$3"))).toEqual(at(3, 3, "f"));
    expect(after(2, text.replace('"a, b"', '"a,b"'))).toBeUndefined();
    expect(after(4, text.replace("a / b", "a % b"))).toBeUndefined();
  });

  it("are found as before from an anchor whose hashes count spaces", () => {
    const stored = {
      file: "Stack.ts",
      from: 5,
      code: ["    return this.items.length;"],
      fileHash: "VElrzFP9dsA1zzw_",
      before: ["HefQRV", "8QUj0B", "1VmmkE", "p1UO_9"],
      after: ["0Qs2qn", "CHd6wY", "XpYG51", "0Qs2qn", "0Qs2qn"],
      twin: 5,
      copies: 2,
    };
    expect(findAnchor(stored, { "Stack.ts": `// Mine\n${STACK}` })).toEqual(at(6));
  });

  it("are lost when they change, even if the same text stands elsewhere", () => {
    expect(follow(at(3, 5), STACK.replace("= item", "= [item]"))).toBeUndefined();
    const mended = STACK.replace("return this.items.length", "return this.size()");
    expect([follow(at(5), mended), follow(at(8), mended)]).toEqual([undefined, at(8)]);
    const filler = (name) => [1, 2, 3, 4, 5, 6].map((n) => `${name}(${n});\n`).join("");
    const [one, two] = ["one", "two"].map((name) => `if (${name})\n  return compute(all);\n`);
    const anchor = anchorAt({ "Stack.ts": filler("a") + one + filler("b") + two }, at(8));
    expect(findAnchor(anchor, { "Stack.ts": filler("a") + two + filler("b") })).toBeUndefined();
    expect(follow(at(10), "if (other) {\n}\n")).toBeUndefined();
    const elsewhere = { "Stack.ts": "export {};", "List.ts": STACK.split("\n")[3] };
    expect(findAnchor(anchorAt({ "Stack.ts": STACK }, at(4)), elsewhere)).toBeUndefined();
  });

  it("are followed through any insertions and deletions of other lines that are all different", () => {
    const line = (n) => `const value${n} = compute(${n});`;
    const numbers = fc.uniqueArray(fc.nat(30), { minLength: 1 });
    const property = fc.property(numbers, numbers, fc.nat(), (before, after, pick) => {
      const from = (pick % before.length) + 1;
      const anchor = anchorAt({ "Stack.ts": before.map(line).join("\n") }, at(from));
      const now = after.indexOf(before[from - 1]) + 1;
      const found = findAnchor(anchor, { "Stack.ts": after.map(line).join("\n") });
      expect(found).toEqual(now ? at(now) : undefined);
    });
    fc.assert(property, { seed: 1 });
  });
});

it("keeps comments and points through a resubmission, and lists those that need a look", async () => {
  const folder = await gradedFolder(["amy"]);
  const desk = await deskAt(folder);
  const comment = (text, lines, more) =>
    desk.act("comment", { student: "amy", text, lines, ...more });
  await comment("Use push.", at(4), { item: "style", deduction: 2 });
  await comment("Type <this>.", at(2));
  await comment("Tidy work.");
  await desk.act("done", { student: "amy", done: true });
  await report(folder, {});

  handIn(folder, "amy", {
    "Stack.ts": `// Amy\n${STACK.replace(/\[this.*= item/, ".push(item)")}`,
  });
  await desk.refresh();
  expect([desk.points("amy"), statusOf(desk.entry("amy"))]).toEqual([[8, 5], "again"]);
  expect(desk.entry("amy").mark).toMatchObject({ status: "incomplete", soFar: null });
  expect(attentionOf(desk.book)).toMatch(/another look: amy .*"Use push." was on Stack.ts, line 4/);
  expect(attentionOf(desk.book)).toContain('"Tidy work." was on the whole of the earlier work');
  await report(folder, {});
  const feedback = readFileSync(join(folder, "feedback/amy.txt"), "utf8");
  expect(feedback).toContain(`From your marker:
  On your work as a whole
    Tidy work.

  Stack.ts, line 3
    3 |   items = [];
    Type <this>.

  On an earlier version of Stack.ts, line 4
    4 |     this.items[this.items.length] = item;
    Use push.
`);
  const page = readFileSync(join(folder, "feedback/amy.html"), "utf8");
  expect(page).toMatch(/data-line="3"((?!data-line)[^])*Type &lt;this(>|&gt;)\./);
  expect(page).toContain("On an earlier version of Stack.ts, line 4");
  expect(feedback + page).not.toMatch(/\bAnn\b/);

  const [push, , tidy] = desk.comments("amy").map(({ id }) => ({ student: "amy", comment: id }));
  await desk.act("keep-comment", tidy);
  expect(attentionOf(desk.book)).not.toContain("out of date");
  await desk.act("done", { student: "amy", done: true });
  expect(desk.entry("amy").mark.final).toBeNull();
  await desk.act("keep-comment", push);
  expect(desk.comments("amy")[0]).toMatchObject({ needsLook: false, earlier: at(4) });
  expect(desk.entry("amy").mark.final).toBe(113);
  await desk.act("keep-comment", { ...push, lines: at(5) });
  expect(desk.comments("amy")[0].lines).toEqual(at(5));
  expect(attentionOf(desk.book)).toContain("out of date");
  await desk.act("remove-comment", push);
  await desk.act("done", { student: "amy", done: true });
  expect([desk.points("amy"), statusOf(desk.entry("amy"))]).toEqual([[10, 5], "done"]);
  expect(attentionOf(desk.book)).not.toContain("since replaced");
});

it("gives comments to a class that has no rubric", async () => {
  const folder = await gradedFolder(["amy"], []);
  const desk = await deskAt(folder);
  await desk.act("comment", { student: "amy", text: "Use push.", lines: at(4) });
  expect([desk.entry("amy").mark.final, statusOf(desk.entry("amy"))]).toEqual([100, "started"]);
  await desk.act("done", { student: "amy", done: true });
  expect(desk.progress()).toMatchObject({ done: 1, markers: [{ name: "Ann", mean: null }] });
  await report(folder, {});
  expect(readFileSync(join(folder, "feedback/amy.txt"), "utf8")).toContain("Use push.");
});
