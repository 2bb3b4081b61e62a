// Random histories of a course, played on real folders and on a plain model of the rules.
import { cpSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { attemptOn, GRADER, look, quickCourse } from "../support/quick-course.js";
import { excuse, override } from "../../src/cli/commands/decide.js";
import { mergeCopies } from "../../src/cli/commands/merge.js";
import { report } from "../../src/cli/commands/report.js";
import { deskAt } from "../support/marking.js";

const STUDENTS = ["amy", "ben", "cat"];
const DUE = 5;
/** The model leaves the mark open where two readings of a decision are both fair. */
const EITHER = Symbol("either");

const groupOf = ({ rules }, who) => (rules.pair.includes(who) ? rules.pair : [who]);
const workOf = (folder, who) =>
  folder.graded.filter((one) => groupOf(folder, who).includes(one.who)).toReversed();
const partsOf = ({ grader: { parts, scale }, rules }, bits = 0) => [
  { name: parts[0], most: rules.weight ?? 3 * scale, share: (bits & 3) / 3 },
  { name: parts[1], most: 12 * scale, share: (bits & 12) / 12 },
];
const outOf = (folder) => partsOf(folder).reduce((sum, { most }) => sum + most, folder.rules.style);

/** What was decided on a subject for some people, less what a later decision saw and replaced. */
function holding({ writes }, subject, people) {
  const known = writes.filter(
    (one) => one.subject === subject && one.people.some((who) => people.includes(who)),
  );
  return known.filter(({ id }) => known.every(({ saw }) => !saw.includes(id)));
}

/** The attempt that counts, with its points from the checks and its days late. */
function counted(folder, who) {
  const extension = folder.rules.extensions[who] ?? 0;
  const [set] = holding(folder, "days", [who]);
  const scored = workOf(folder, who).map((attempt) => {
    const points = partsOf(folder, attempt.bits).reduce((sum, { name, most, share }) => {
      const [part] = holding(folder, `part ${name}`, [who]);
      return sum + most * (part?.share ?? share);
    }, 0);
    const actual = Math.max(0, attempt.day - DUE - extension);
    const late = set?.attempt === attempt.id ? set.days : actual;
    return { ...attempt, points, late, delay: Math.max(late, actual) };
  });
  if (folder.rules.attempts === "latest") return scored[0];
  const onTime = scored.findIndex(({ delay }) => delay === 0);
  const net = ({ points, late }) => Math.max(0, points + folder.rules.style - late);
  const ranked = scored
    .slice(0, onTime < 0 ? undefined : onTime + 1)
    .sort((a, b) => Number((net(b) - net(a)).toFixed(6)) || a.delay - b.delay);
  const finished = holding(folder, "marking", groupOf(folder, who)).map(({ attempt }) => attempt);
  return ranked.find(({ id }) => finished.includes(id)) ?? ranked[0];
}

/** The right final mark, or null where there must be none. */
function modelMark(folder, who) {
  const own = (subject) => holding(folder, subject, [who]);
  if (own("excuse").some(({ isGiven }) => isGiven)) return null;
  const marks = own("mark");
  if (new Set(marks.map(({ value }) => value)).size > 1) return null;
  if (marks[0]?.value !== undefined) {
    const fits = marks.some(({ most }) => most === outOf(folder)) || marks[0].value === 0;
    return fits ? marks[0].value : null;
  }
  const isGone = (name) => !folder.grader.parts.includes(name);
  if (["Pop", "Peek"].some((name) => isGone(name) && own(`part ${name}`)[0]?.share !== undefined)) {
    return null;
  }
  const [set] = own("days");
  const extension = folder.rules.extensions[who] ?? 0;
  if (set?.days !== undefined) {
    const isOnlyOne =
      folder.writes.filter(({ subject, people }) => subject === "days" && people.includes(who))
        .length === 1;
    if (!isOnlyOne || set.extension !== extension || set.attempt !== workOf(folder, who)[0]?.id)
      return EITHER;
  }
  const attempt = counted(folder, who);
  if (!attempt) {
    if (extension > 1000) return null;
    const given = partsOf(folder).map(
      ({ name, most }) => most * (own(`part ${name}`)[0]?.share ?? 0),
    );
    return given[0] + given[1];
  }
  const readings = holding(folder, "marking", groupOf(folder, who))
    .concat(own("marking"))
    .filter((one) => one.attempt === attempt.id);
  if (new Set(readings.map(({ off }) => off)).size !== 1) return null;
  return Math.max(0, attempt.points + folder.rules.style - readings[0].off - attempt.late);
}

function courseText({ weight, style, pair, extensions, attempts }) {
  const days = Object.entries(extensions).map(([who, count]) => `${who}: ${count} days`);
  return `due: 2026-10-0${DUE} 20:00
timeZone: America/New_York
late: { penalty: 1 point }
attempts: ${attempts}
weights: { ${weight ? `Push: ${weight}` : ""} }
rubric: { style: ${style} }
groups: [${pair.length > 0 ? `[${pair}]` : ""}]
extensions: { ${days} }
`;
}

const who = fc.constantFrom(...STUDENTS);
const event = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const onLaptop = fc.constantFrom(false, false, true);
const events = fc.oneof(
  { weight: 5, arbitrary: event("handIn", { who, bits: fc.nat(15), wait: fc.nat(2) }) },
  { weight: 5, arbitrary: event("grade") },
  { weight: 5, arbitrary: event("mark", { who, off: fc.nat(3), onLaptop }) },
  event("overrideMark", { who, value: fc.nat(15), onLaptop }),
  event("overridePart", { who, part: fc.nat(1), share: fc.constantFrom(0, 0.5, 1) }),
  event("daysLate", { who, days: fc.nat(3) }),
  event("excuse", { who, isGiven: fc.boolean() }),
  event("clear", { who }),
  event("extend", { who, days: fc.constantFrom(1, 2, 5, 30_000) }),
  event("rules", {
    change: fc.constantFrom(
      ...[{ weight: 1 }, { weight: 30 }, { style: 4 }, { style: 10 }],
      ...[{ attempts: "latest" }, { attempts: "best" }],
    ),
  }),
  event("rules", {
    change: fc.record({ pair: fc.constantFrom([], ["amy", "ben"], ["ben", "cat"]) }),
  }),
  event("grader", { change: fc.constantFrom({ scale: 2 }, { parts: ["Push", "Peek"] }, GRADER) }),
  { weight: 2, arbitrary: event("copy") },
  { weight: 2, arbitrary: event("merge") },
);

async function play(history, holdsEveryAttempt, seen) {
  const rules = { style: 5, pair: [], extensions: {}, attempts: "best" };
  const course = quickCourse({
    "course.yml": courseText(rules),
    "roster.csv": `Username\n${STUDENTS.join("\n")}\n`,
  });
  const home = { path: course.out, rules, grader: GRADER, graded: [], writes: [] };
  const handedIn = [{ id: 0, who: "amy", day: 3, bits: 6 }];
  let [grader, laptop, nextId] = [GRADER, undefined, 1];

  function record(folder, subject, people, fields) {
    const saw = holding(folder, subject, people).map(({ id }) => id);
    folder.writes.push({ id: nextId++, subject, people, saw, ...fields });
  }
  const reason = "Appeal";
  const actions = {
    handIn({ who, bits, wait }) {
      const day = Math.min(28, handedIn.at(-1).day + wait);
      handedIn.push({ id: handedIn.length, who, day, bits });
    },
    async grade() {
      const isLatest = (one) => handedIn.findLast(({ who }) => who === one.who) === one;
      const shown = handedIn.filter((one) => holdsEveryAttempt || isLatest(one));
      const files = shown.map(({ id, who, day, bits }) => [
        attemptOn(who, day, id),
        `${bits} // ${id}`,
      ]);
      await course.grade(Object.fromEntries(files), grader);
      home.graded = handedIn.filter((one) => shown.includes(one) || home.graded.includes(one));
      home.grader = grader;
    },
    async mark({ who: student, off }, folder) {
      const attempt = counted(folder, student);
      if (!attempt) return;
      // Each marks under a name of their own, and starts by taking away the comments that they see.
      const desk = await deskAt(folder.path, folder === home ? "Ann" : `Bo ${folder.path}`);
      await desk.act("done", { student, done: false });
      const read = /\d+$/.exec(desk.sourcesOf(student).files["sum.ts"])[0];
      for (const { id } of desk.comments(student)) {
        await desk.act("remove-comment", { student, comment: id });
      }
      await desk.act("comment", { student, text: "Untidy.", item: "style", deduction: off });
      await desk.act("done", { student, done: true });
      record(folder, "marking", groupOf(folder, student), { attempt: Number(read), off });
    },
    async overrideMark({ who, value }, folder) {
      await override(folder.path, who, { points: value, reason });
      record(folder, "mark", [who], { value, most: outOf(folder) });
    },
    async overridePart({ who, part, share }) {
      const { name, most } = partsOf(home)[part];
      await override(home.path, who, { points: share * most, part: name, reason });
      record(home, `part ${name}`, [who], { share });
    },
    async daysLate({ who, days }) {
      await override(home.path, who, { daysLate: days, reason });
      const extension = home.rules.extensions[who] ?? 0;
      record(home, "days", [who], { days, extension, attempt: workOf(home, who)[0]?.id ?? -1 });
    },
    async excuse({ who, isGiven }) {
      await excuse(home.path, who, { reason, clear: !isGiven });
      record(home, "excuse", [who], { isGiven });
    },
    async clear({ who }) {
      await override(home.path, who, { clear: true });
      for (const subject of ["mark", "days", "part Push", "part Pop", "part Peek"]) {
        const isSet = (one) => (one.value ?? one.days ?? one.share) !== undefined;
        if (holding(home, subject, [who]).some(isSet)) record(home, subject, [who], {});
      }
    },
    extend: ({ who, days }) =>
      actions.rules({ change: { extensions: { ...home.rules.extensions, [who]: days } } }),
    rules({ change }) {
      home.rules = { ...home.rules, ...change };
      course.write({ "course.yml": courseText(home.rules) });
    },
    grader: ({ change }) => void (grader = { ...grader, ...change }),
    async copy() {
      await report(home.path, {});
      const place = `laptop ${nextId++}`;
      course.write({ [`${place}/course.yml`]: "weights: { Push: 1000 }" });
      laptop = { ...home, path: course.at(`${place}/out`), writes: [...home.writes] };
      cpSync(home.path, laptop.path, { recursive: true });
    },
    async merge() {
      if (!laptop) return;
      await mergeCopies(home.path, [laptop.path]);
      home.writes = [...new Set([...home.writes, ...laptop.writes])];
    },
  };

  async function compare(folder, isSettled = false) {
    for (const { student, mark, doubts } of (await look(folder.path)).book.entries) {
      const right = modelMark(folder, student.id);
      const label = `${student.id}, with the doubts ${JSON.stringify(doubts)}`;
      expect(mark.final === null, label).toBe(doubts.length > 0 || mark.status === "excused");
      for (const { kind } of doubts) seen.doubts.add(kind);
      if (mark.final === null && !isSettled) continue;
      seen.finals++;
      expect(mark.final ?? NaN, label).toBeLessThanOrEqual(mark.outOf);
      if (right !== EITHER) expect(mark.final, label).toBeCloseTo(right ?? NaN, 6);
    }
  }

  for (const step of [{ kind: "grade" }, ...history]) {
    const folder = (step.onLaptop && laptop) || home;
    await actions[step.kind](step, folder);
    await compare(folder);
  }

  // Whatever happened, the cures give everybody a final mark again.
  actions.rules({ change: { extensions: {} } });
  await actions.grade();
  for (const who of STUDENTS) {
    await actions.clear({ who });
    await actions.excuse({ who, isGiven: false });
  }
  for (const who of STUDENTS) await actions.mark({ who, off: 1 }, home);
  await compare(home, true);
}

it("gives no final mark but the model's, whatever the course's history", async () => {
  const seen = { finals: 0, doubts: new Set() };
  const histories = fc.array(events, { minLength: 1, maxLength: 30, size: "max" });
  const numRuns = process.env.GRADEBOX_THOROUGH ? 1000 : 60;
  await fc.assert(
    fc.asyncProperty(histories, fc.boolean(), (history, holdsEveryAttempt) =>
      play(history, holdsEveryAttempt, seen),
    ),
    { seed: 1, numRuns },
  );
  expect(seen.finals).toBeGreaterThan(10 * numRuns);
  expect([...seen.doubts]).toEqual(
    expect.arrayContaining(["not-due", "outdated-override", "another-look", "time", "unmarked"]),
  );
}, 1_200_000);
