import iconv from "iconv-lite";
import { expect, it } from "vitest";
import { open } from "./open.js";

const folders = (...ids) => Object.fromEntries(ids.map((id) => [`${id}/Bear.ts`, "b"]));

it.each([
  ["windows-1252", false],
  ["utf-8", true],
  ["utf-16le", true],
])("keeps names saved as %s, and shows who is missing", async (encoding, addBOM) => {
  const roster = iconv.encode(
    "Class list\r\n\r\nID;Name\r\na;Åsa Berg\r\nb;Søren Dahl\r\n",
    encoding,
    { addBOM },
  );
  const { students, notes } = await open(folders("a", "z"), roster);
  expect(students).toMatchObject([
    { id: "a", name: "Åsa Berg", status: "read" },
    { id: "b", name: "Søren Dahl", status: "missing" },
    { id: "z", name: "z", status: "read" },
  ]);
  const said = addBOM ? [] : [expect.stringContaining("was read as Windows-1252")];
  expect(notes).toEqual(said);
});

it("reads a Canvas gradebook", async () => {
  const { students } = await open(
    { "doejo_48213_9917001_Bear.ts": "b" },
    `Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (55012)
,,,,,Manual Posting
    Points Possible,,,,,100.00
"Doe, Jo",48213,S00417,jdoe,CS101-01,92.50
"Poe, Al",48215,S00418,apoe,CS101-01,
"Student, Test",48299,,4c1f09ab,CS101-01,`,
  );
  expect(students).toMatchObject([
    {
      id: "48213",
      name: "Doe, Jo",
      ids: [
        { kind: "canvas", value: "48213" },
        { kind: "number", value: "S00417" },
        { kind: "login", value: "jdoe" },
      ],
    },
    { id: "48215", status: "missing" },
  ]);
});

it("takes times and teams from Moodle's worksheet", async () => {
  const { students } = await open(
    folders("Red-Jo Doe_1_assignsubmission_file", "Red-Al Poe_2_assignsubmission_file"),
    `Identifier,"Full name",Status,Group,"Last modified (submission)"
"Participant 1","Jo Doe","Submitted for grading - 2 hours late",Red,"Monday, October 5, 2026, 10:36 PM"
"Participant 2","Al Poe","Submitted for grading",Red,10/5/2026 22:36
"Participant 3","Li Moe","No submission",Blue,-`,
  );
  expect(students).toMatchObject([
    {
      id: "1",
      name: "Jo Doe",
      submittedAt: "2026-10-05T22:36:00",
      markedLate: true,
      group: expect.arrayContaining(["1", "2"]),
    },
    { id: "2", submittedAt: undefined, timeProblem: expect.stringContaining("10/5/2026 22:36") },
    { id: "3", status: "missing" },
  ]);
});

it("reads a Blackboard gradebook, naming absentees as the download would", async () => {
  const roster =
    'Last Name\tFirst Name\tUsername\tStudent ID\t"HW 1 [Total Pts: 100] |664001"\nDoe\tJo\tjdoe\t7\t\nPoe\tAl\tapoe\t8\t';
  expect((await open(folders("JDoe"), roster)).students).toMatchObject([
    { id: "JDoe", name: "Jo Doe" },
    { id: "apoe" },
  ]);
  expect((await open(folders("7"), roster)).ids).toEqual(["7", "8"]);
});

it("links a Brightspace download to its gradebook by name, unless two students share it", async () => {
  const { students, notes } = await open(
    folders("1-88 - Jo Doe - Oct 5, 2026 926 PM", "2-88 - Al Poe - Oct 5, 2026 926 PM"),
    "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#00417,Doe,Jo,#\n#00418,Poe,Al,#\n#00419,Poe,Al,#",
  );
  expect(students.map(({ ids }) => ids.map(({ value }) => value))).toEqual([
    ["00418"],
    ["00419"],
    ["1", "00417"],
    ["2"],
  ]);
  expect(notes).toEqual([expect.stringMatching(/Only the name.*Jo Doe/)]);
});

it("matches an id that lost its zeros only when one student fits", async () => {
  expect((await open(folders("00417"), "id,name\n417,Jo")).students).toMatchObject([
    { id: "00417", name: "Jo" },
  ]);
  expect(
    (await open(folders("00417", "0417"), "id,name\n417,Jo")).students.map(({ name }) => name),
  ).toEqual(["00417", "0417", "Jo"]);
});

it("lists once a student who has two rows", async () => {
  expect((await open(folders("a"), "id,name,section\na,Jo,1\na,Jo,2")).ids).toEqual(["a"]);
});

it.each([
  ["id,name\na,Jo\n\na,Al", "lines 2 and 4: Jo and Al both have the id a"],
  ["id,name\n2.02612E+11,Jo", "line 2: a spreadsheet has rounded an id"],
  ["id,name\n", "lists no students"],
  ["a,Jo\nb,Al", 'no header row with a column such as "ID"'],
])("refuses %j", async (roster, message) => {
  await expect(open(folders("a"), roster)).rejects.toThrow(message);
});
