import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { quickClass } from "../support/course.js";

const RUNS = process.env.GRADEBOX_THOROUGH ? 500 : 80;
const TEAMS = ["Red", "R&D_1", "Ash", "Default group"];
const TIME = "Monday, 5 October 2026, 9:26 PM";

// Few names and few numbers, so that namesakes and colliding ids are the rule.
const numbers = fc.shuffledSubarray([41, 42, 43, 44, 45, 46, 47, 48], { minLength: 8 });
const classes = fc
  .record({
    people: fc.array(
      fc.record({
        first: fc.constantFrom("Ann", "Bo", "Wei"),
        last: fc.constantFrom("Ash", "Li", "Bø"),
        handedIn: fc.constantFrom(true, true, true, false),
        team: fc.nat(3),
        cell: fc.constantFrom("", "", "", "", "63", "0.50", "EX", "N/A"),
      }),
      { minLength: 2, maxLength: 8, size: "max" },
    ),
    ids: numbers,
    others: numbers,
    hasTeams: fc.boolean(),
    hasRoster: fc.boolean(),
    variant: fc.boolean(),
  })
  .map(({ people, ids, others, ...rest }) => ({
    ...rest,
    groupIds: others,
    people: people.map((person, at) => ({
      ...person,
      ...{ id: ids[at], number: others[at], login: `u${at}`, score: 10 + at },
      name: `${person.first} ${person.last}`,
    })),
  }));

/** Each gives a download, the gradebook's rows for some cells, and whether ids leave no doubt. */
const SYSTEMS = {
  canvas: ({ people, hasTeams, variant: isAnonymous }) => ({
    files: owners(people, hasTeams).map((one) => {
      const name = hasTeams ? `project${one.team}` : (one.last + one.first).toLowerCase();
      const who = isAnonymous && hasTeams ? `anon_Xy${one.id}q` : `${name}_${one.id}`;
      return [`${who}_99170${one.id}_sum.ts`, one];
    }),
    head: [
      ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Sum (7001)"],
      ["    Points Possible", "", "", "", "", "63.00"],
    ],
    row: (one, cell) => [`${one.last}, ${one.first}`, one.id, one.number, one.login, "A", cell],
    isClear: !hasTeams,
  }),
  moodle: ({ people, hasTeams, groupIds, variant: isTranslated }) => ({
    files: owners(people, hasTeams).map((one) => {
      const team = TEAMS[one.team].replace("&", "amp;").replace("_", " ");
      const number = one.team === 3 ? "" : `_${groupIds[one.team]}`;
      const prefix = hasTeams ? team + number : `${one.name}_${one.id}`;
      return [`${prefix}_assignsubmission_file${isTranslated ? "_" : "/"}sum.ts`, one];
    }),
    head: [
      (isTranslated
        ? "Tunniste,Koko nimi,Tunnistenumero,Tila,Ryhmä,Arvosana,Maksimi,Voi muuttaa,Palautus,Arviointi"
        : "Identifier,Full name,ID number,Status,Group,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade)"
      )
        .split(",")
        .filter((_, at) => hasTeams || at !== 4),
    ],
    row: (one, cell) => [
      ...[`${isTranslated ? "Osallistuja" : "Participant"} ${one.id}`, one.name, one.number],
      isTranslated ? "Tila" : one.handedIn ? "Submitted for grading" : "No submission",
      ...(hasTeams ? [TEAMS[one.team]] : []),
      ...[cell, "63.00", "Yes", one.handedIn ? TIME : "-", "-"],
    ],
    isClear: true,
  }),
  "moodle's whole gradebook": ({ people }) => ({
    files: owners(people).map((one) => [`${one.name}_${one.id}_assignsubmission_file/sum.ts`, one]),
    head: [
      ["First name", "Last name", "ID number", "Assignment: Sum (Real)", "Course total (Real)"],
    ],
    row: (one, cell) => [one.first, one.last, one.number, cell, "-"],
    isClear: hasNoNamesakes(people),
  }),
  blackboard: ({ people }) => ({
    files: owners(people).map((one) => [`HW_${one.id}_attempt_2026-10-05-19-00-00_sum.ts`, one]),
    head: [["Last Name", "First Name", "Username", "Student ID", "Sum [Total Pts: 63] |664001"]],
    row: (one, cell) => [one.last, one.first, one.id, one.number, cell],
    isClear: true,
  }),
  brightspace: ({ people }) => ({
    files: owners(people).map((one) => [
      `${one.id}-88 - ${one.name} - Oct 5, 2026 926 PM/sum.ts`,
      one,
    ]),
    head: [["OrgDefinedId", "Username", "Last Name", "First Name", "Sum Points Grade", "End"]],
    row: (one, cell) => [`#${one.number}`, `#${one.login}`, one.last, one.first, cell, "#"],
    isClear: hasNoNamesakes(people),
  }),
};

/** Those whose id the download bears: everybody with work, or the first member of each team. */
function owners(people, hasTeams = false) {
  const isFirst = (one) => people.find(({ team }) => team === one.team) === one;
  return people.filter((one) => one.handedIn && (!hasTeams || isFirst(one)));
}

function hasNoNamesakes(people) {
  return new Set(people.map(({ name }) => name)).size === people.length;
}

describe.each(Object.keys(SYSTEMS))("a class on %s", (system) => {
  it("gets its true marks, and every other cell stays as it was", async () => {
    const seen = { written: 0, zeros: 0, clear: 0 };
    const property = fc.asyncProperty(classes, async (drawn) => {
      const hasTeams = drawn.hasTeams && ["canvas", "moodle"].includes(system);
      const people = drawn.people.map((one) => {
        const { handedIn, score } = hasTeams
          ? drawn.people.find(({ team }) => team === one.team)
          : one;
        return { ...one, handedIn, score };
      });
      const { files, head, row, isClear } = SYSTEMS[system]({ ...drawn, people, hasTeams });
      fc.pre(files.length > 0);
      const sheet = (cells) =>
        stringify([...head, ...people.map((one, at) => row(one, cells[at]))]);
      const gradebook = sheet(people.map(({ cell }) => cell));
      const download = Object.fromEntries(files.map(([path, { score }]) => [path, String(score)]));
      const book = await quickClass(download, { roster: drawn.hasRoster ? gradebook : undefined });
      const column = system === "moodle" ? head[0].at(-5) : undefined;
      const filled = await book.fill(gradebook, { column }).catch((error) => {
        if (isClear || !error.message.startsWith("No row of")) throw error;
      });
      if (!filled) return;

      const cells = filled.cells.slice(head.length - 1);
      expect(filled.text).toBe(sheet(cells));
      people.forEach(({ handedIn, score, cell }, at) => {
        const isOpen = handedIn ? !["EX", "N/A"].includes(cell) : cell === "" && drawn.hasRoster;
        const right = isOpen ? String(handedIn ? score : 0) : cell;
        expect(isClear ? [right] : [right, cell], `row ${at}`).toContain(cells[at]);
        if (cells[at] === cell) return;
        seen[handedIn ? "written" : "zeros"]++;
        if (cell !== "") expect(filled.said).toContain(`: ${cell} → ${cells[at]}`);
      });
      seen.clear += Number(isClear);
    });
    await fc.assert(property, { seed: 1, numRuns: RUNS });
    // Leaving every cell alone would pass all of the above where there is doubt.
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
  });
});
