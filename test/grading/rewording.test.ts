// Whatever is decided about a failure stays the same when its words change.
import { afterAll, beforeAll, expect, it } from "vitest";
import { groupMistakes } from "../../src/gradebook/attention/mistakes.js";
import { accountOf, redact } from "../../src/gradebook/reports/student/redact.js";
import { loadAssignment } from "../../src/grading/load-assignment.js";
import { Reviewer } from "../../src/grading/reviewer.js";
import { doesHintFit } from "../../src/grading/submission/hints.js";
import { advise } from "../../src/source/advice/advise.js";
import { Workspace } from "../../src/source/advice/workspace.js";
import { bundleSubmission } from "../../src/source/bundle/bundle.js";
import { gradeboxJson } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";

const box = (body, name = "Box") => `export class ${name} {\n  size = 1;\n${body}\n}\n`;
const taking = (body) => box(`  take() {\n    ${body}\n  }`);

/** Each student's Box.ts, the kind of its cause, its advice, and whether the check's hint fits. */
const CLASS = {
  syntax: [taking("int n = 1; this.sise++;"), "syntax-error", /is Java/, false],
  export: [box("", "Bxo"), "missing-export", undefined, false],
  method: [box("  tkae() {}"), "missing-method", /Did you mean `take`/, false],
  name: [taking("return size;"), "threw", /Did you mean `this.size`/, false],
  call: [taking("return [].add(1);"), "threw", /use `push`/, false],
  import: [`import "./nowhere";\n${taking("")}`, "unresolved-import", undefined, false],
  lack: [taking("return prompt();"), "unsupported", undefined, false],
  exit: [taking("process.exit(1);"), "exited", undefined, false],
  crash: [taking("return [][0].x;"), "threw", /before `.x`/, false],
  crashToo: [taking("const none = [][0];\n return none.x;"), "threw", /before `.x`/, false],
  loop: [taking("for (;;);"), "endless-loop", /ends the `if` or the loop/, false],
  wrong: [taking("return 5;"), "wrong-answer", undefined, true],
  wrongToo: [taking("return 2 + 3;"), "wrong-answer", undefined, true],
};
const FILES = {
  "task/solution/Box.ts": taking("return 1;"),
  "task/checks.ts": `import { exportedClass } from "gradebox";
    const box = exportedClass("Box", "Box"), points = 1;
    export const takes = box.sequences("takes", { points, calls: { take: { returns: () => 1 } } });
    export const later = box.scenario("later", { points, needs: [takes], run() {} });
    export const secret = box.scenario("secret", { points, run: ({ subject }) => new subject().take(7741) });`,
  "task/grader.ts": `import { assignment } from "gradebox"; import { takes } from "./checks";
    export default assignment({ title: "Box", checks: { takes } });`,
  "task/hidden.ts": 'import { later, secret } from "./checks"; export default { later, secret };',
};
let students, reviewer;

const sourcesOf = (id) => ({
  files: { "Box.ts": CLASS[id][0] },
  entries: { Box: "Box.ts" },
  problems: {},
});
const studentOf = (id) => students.find((student) => student.id === id);

/** Every check gets words of its own, which share nothing with any other's. */
function reworded({ checks, ...student }) {
  const reword = ({ failure, ...check }) => {
    const message = `Pech gehabt, ${student.id}.`;
    return { ...check, message, failure: failure && { ...failure, reason: message } };
  };
  return { ...student, checks: checks.map(reword) };
}

beforeAll(async () => {
  const work = Object.entries(CLASS).map(([id, [text]]) => [`class/${id}/Box.ts`, text]);
  const cwd = scratchFolder({ ...FILES, ...Object.fromEntries(work) });
  ({ students } = await gradeboxJson(["grade", "task", "class", "--seed", "1"], { cwd }));
  reviewer = new Reviewer((await loadAssignment(`${cwd}/task`)).outline);
});
afterAll(() => reviewer.close());

it.each(Object.entries(CLASS))(
  "gives the same advice and hint: %s",
  async (id, [, kind, says, fits]) => {
    const sources = sourcesOf(id);
    const { modules } = await bundleSubmission(sources, {
      wanted: { files: ["Box"], provided: [] },
    });
    const check = { subject: { file: "Box", name: "Box", kind: "class" }, needs: [] };
    const decide = ({ checks: [{ failure }] }) => {
      // An absent method has a location only once advice has given it one.
      const location = kind === "missing-method" ? undefined : failure.location;
      const workspace = new Workspace(modules, sources.files, {});
      return {
        kind: failure.cause.kind,
        advice: advise({ ...failure, location }, check, workspace)?.text,
        fits: doesHintFit(check, failure, new Map(), {}),
      };
    };
    const decided = decide(studentOf(id));
    expect(decided).toEqual({ kind, advice: says && expect.stringMatching(says), fits });
    expect(decide(reworded(studentOf(id)))).toEqual(decided);
  },
);

it("groups the same students", () => {
  const groups = (results) => groupMistakes(results).map(({ ids, example }) => [example.id, ids]);
  expect(groups(students).filter(([, ids]) => ids.length > 1)).toEqual([
    ["takes", ["crash", "crashToo"]],
    ["takes", ["wrong", "wrongToo"]],
  ]);
  expect(groups(students.map(reworded))).toEqual(groups(students));
});

it("shows no type errors beside a syntax error", async () => {
  const typeErrors = async (id) =>
    (await reviewer.withTypeErrors(reworded(studentOf(id)).checks, sourcesOf(id)))[0].failure
      .typeErrors;
  expect(await typeErrors("name")).toHaveLength(1);
  expect(await typeErrors("syntax")).toBeUndefined();
});

it("says what a hidden check waits for, and nothing of a hidden check's cause", () => {
  const student = studentOf("crash");
  expect(student.checks[1]).toMatchObject({ status: "skipped", waitsFor: "takes" });
  expect(student.checks[2].failure.cause.kind).toBe("threw");
  const hidden = (result) => redact(result, { reveal: false }).checks.slice(1);
  expect(accountOf(hidden(student)[0])).toBe('Not tried until "takes" passes.');
  expect(hidden(reworded(student))).toEqual(hidden(student));
  expect(JSON.stringify(hidden(student))).not.toMatch(/threw|TypeError|7741/);
});

it("shows and groups the results of an earlier release, which have no cause", () => {
  const old = JSON.parse(
    JSON.stringify(students, (key, value) =>
      ["cause", "waitsFor"].includes(key) ? undefined : value,
    ),
  );
  const { checks } = redact(
    old.find(({ id }) => id === "crash"),
    { reveal: false },
  );
  expect(checks.slice(0, 2).map(accountOf)).toEqual([
    expect.stringContaining("Your code threw TypeError"),
    "This hidden check was not run.",
  ]);
  expect(groupMistakes(old).map(({ ids }) => ids)).toEqual(
    groupMistakes(students).map(({ ids }) => ids),
  );
});
