// Through the real command, as only a worker has the watchdog.
import { beforeAll, expect, it } from "vitest";
import {
  bearThat,
  classOf,
  firstFailure,
  gradeCritters,
  lostParts,
} from "../../support/critters.js";

const HOSTILE = {
  "endless ticks": "return new Promise(function again() { process.nextTick(again); });",
  "endless immediates": "return new Promise(function again() { setImmediate(again); });",
  "timers without end": "for (;;) setTimeout(() => {}, 1e6);",
  "buffers without end": "for (const all = []; ; ) all.push(Buffer.allocUnsafe(1e7).fill(1));",
  "a slow hash": 'require("crypto").pbkdf2Sync("a", "b", 2 ** 30, 32, "sha256");',
  "formats that hold memory outside the heap":
    'for (const all = [], text = "a ".repeat(2e6); ; ) all.push(new Intl.Segmenter().segment(text));',
  "an endless stream":
    'return require("stream").Readable.from((function* () { for (;;) yield "x"; })()).toArray();',
};

let students;
beforeAll(async () => {
  const waiting = bearThat("Atomics.wait(new Int32Array(4), 0, 0);");
  const hostile = Object.entries(HOSTILE).map(([name, code]) => [name, bearThat(code)]);
  students = await gradeCritters(
    classOf({ ...Object.fromEntries(hostile), waiting }),
    "Bear,Tiger",
  );
}, 600_000);

it.each(Object.keys(HOSTILE))("stops %s, at the cost of that part alone", (name) => {
  const messages = students[name].checks.map(({ message }) => message).join("\n");
  expect(lostParts(students[name]), messages).toEqual(["Bear"]);
  expect(firstFailure(students[name]).message).toMatch(
    /ran out of (time|memory)|loop never ends|never settles/,
  );
});

it("lets nothing block", () => {
  expect(firstFailure(students.waiting).message).toMatch(/no Atomics\.wait\. Await a timer/);
});
