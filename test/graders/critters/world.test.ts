import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Color, Critter } from "../../../assignments/critters/critter.js";
import { fightsToTell, FRAMES_PER_SECOND, paces } from "../../../graders/critters/drawing/story.js";
import { headCounts, project } from "../../../graders/critters/world/film.js";
import { readRuns, writeRuns } from "../../../graders/critters/world/runs.js";
import { match, player, pool, THOROUGH, wolf, wolfText } from "./arena.js";
import { playPlainly } from "./plain-referee.js";

/** Every answer depends on all that this wolf was ever told or asked, so no slip can stay hidden. */
const remembering = ({ salt, masks, restlessness }) => `
  memory = ${salt};
  note(text) {
    for (const letter of text) this.memory = (Math.imul(this.memory, 31) + letter.codePointAt(0)) | 0;
    return Math.imul(this.memory, 0x9e3779b1) >>> 12;
  }
  getMove(info) {
    const sides = [NORTH, EAST, SOUTH, WEST, CENTER];
    const seen = (view) => [view.getX(), view.getY(), view.getWidth(), view.getHeight(), ...sides.map((side) => view.getNeighbor(side))];
    const roll = this.note([seen(info), this.kept && seen(this.kept)].join());
    this.kept = info;
    return roll % 10 < ${restlessness} ? sides[(roll >> 4) % 4] : CENTER;
  }
  fight(opponent) { return [ROCK, PAPER, SCISSORS][this.note(opponent + this.kept?.getNeighbor(EAST)) % 3]; }
  getColor() { return this.note("colour") % 4 ? Color.GRAY : new Color(this.memory & 255, 0, 200); }
  toString() { return ${JSON.stringify(masks)}[this.note("character") % ${masks.length}]; }`;

const minds = fc.record({
  salt: fc.nat(),
  masks: fc.subarray(["W", ".", "S", "B", "🐺", "\0", "☠️", "👩‍👩‍👧", "e\u0301"], { minLength: 1 }),
  restlessness: fc.constantFrom(0, 1, 3, 10),
});
const worlds = fc.oneof(
  fc.constant({ width: 60, height: 50, count: 25, rounds: 60 }),
  fc
    .tuple(
      fc.integer({ min: 3, max: 24 }),
      fc.integer({ min: 3, max: 24 }),
      fc.constantFrom(7, 12, 30),
    )
    .map(([width, height, room]) => ({
      width,
      height,
      count: Math.ceil((width * height) / room) - 1 || 1,
      rounds: 40,
    })),
);

it("plays exactly the game of a referee that takes one move at a time", async () => {
  const property = fc.asyncProperty(
    fc.nat(),
    worlds,
    minds,
    minds,
    async (seed, { count, ...size }, ...pair) => {
      const bodies = pair.map(remembering);
      const stock = ["Stone", "Bear", "Lion", "Tiger"].map((kind) => ({
        kind,
        label: kind,
        count,
      }));
      const packs = bodies.map((body, entrant) => ({
        kind: "Wolf",
        label: `${entrant}`,
        count,
        entrant,
      }));
      const plan = { seed, ...size, roles: [...stock, ...packs] };
      const task = (name, input) =>
        pool.run({ kind: "task", name, submissions: bodies.map(wolf), input });
      const { replay, remarks } = await task("shoot", plan);
      const [{ summary }] = await task("playHeadless", { plan, seeds: [seed] });

      const classOf = (body) =>
        new Function("Color", ...Object.keys(Critter), `return class { ${body} }`)(
          Color,
          ...Object.values(Critter),
        );
      const species = [...stock, ...bodies.map((body) => ({ count, Wolf: classOf(body) }))];
      const plain = playPlainly({ seed, ...size, species });
      expect(remarks).toEqual([]);
      const figuresAt = project(replay.data);
      plain.frames.forEach((figures, frame) => expect(figuresAt(frame)).toEqual(figures));
      expect(replay.data.fights.map((fight) => String(fight.slice(0, 4))).sort()).toEqual(
        plain.fights.map(String).sort(),
      );
      expect(summary.moves).toBe(plain.moves);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: THOROUGH ? 600 : 20, endOnFailure: true });
});

describe("a recorded game", () => {
  const moody = wolf(`
    static mood = 0;
    getColor() { Wolf.mood += Math.random(); return new Color(Math.floor(Wolf.mood) % 256, 0, 0); }
    getMove() { console.log(this); return [NORTH, EAST, SOUTH, WEST, CENTER][Math.floor(Wolf.mood++ + Math.random()) % 5]; }
    fight() { return [ROCK, PAPER, SCISSORS][Math.floor(Wolf.mood) % 3]; }
    toString() { return Math.random() < 0.5 ? "S" : "."; }`);

  it.each([1, 2, 3])(
    "is the game that was ranked, though getColor meddles (seed %i)",
    async (seed) => {
      const seats = [moody, seed === 1 ? player("alpha") : moody];
      const { replay, ...recorded } = await match(seats, seed, true);
      expect(recorded).toEqual(await match(seats, seed));
      expect((await match(seats, seed, true)).replay).toEqual(replay);
      const counts = headCounts(replay.data, project(replay.data)(1000));
      expect(counts.slice(4)).toEqual(recorded.scores);
      expect(replay.chart.series.map(({ values }) => values.at(-1))).toEqual(counts);
    },
  );

  it("runs on for three seconds once it is settled, and slows for each death before", async () => {
    const { data } = (await match([player("alpha"), player("pup")], 1, true)).replay;
    const deaths = data.fights.filter(([round, , , lost]) => lost >= 4 && round <= 90);
    const pace = paces({ ...data, fights: deaths });
    expect(deaths.length).toBeGreaterThan(5);
    expect(new Set(deaths.map(([round]) => pace[round]))).toEqual(new Set([1]));
    const seconds = pace
      .slice(100)
      .reduce((sum, factor) => sum + 1 / factor / FRAMES_PER_SECOND, 0);
    expect(seconds).toBeLessThan(4);
    expect(new Set(paces({ ...data, fights: [] }))).toEqual(new Set([1]));
  });

  it("tells one fight of a round, and a wolf's death before any other", () => {
    const species = [{ name: "Bear" }, { name: "Wolf", seat: 0 }];
    // A round, a cell, the winner's and the loser's species, and then the two critters.
    const [kill, death, laterKill, ofBears] = [
      [1, 10, 1, 0, 7, 1],
      [1, 20, 0, 1, 2, 8],
      [2, 30, 1, 0, 7, 2],
      [3, 40, 0, 0, 3, 4],
    ];
    const film = { species, fights: [kill, death, laterKill, ofBears] };
    expect(fightsToTell(film)).toEqual([death, laterKill]);
    expect(fightsToTell(film, 7)).toEqual([kill, laterKill]);
  });

  it("stays small", async () => {
    const { replay } = await match([player("trickster"), player("trickster")], 1, true);
    expect(JSON.stringify(replay).length).toBeLessThan(80_000);
  });

  it("reads back any run of numbers", () => {
    const numbers = fc.array(fc.tuple(fc.nat(0xffffff), fc.integer({ min: 1, max: 70 })));
    const property = fc.property(numbers, (runs) => {
      const values = runs.flatMap(([value, count]) => Array(count).fill(value));
      const text = writeRuns(values);
      expect([...readRuns(text)]).toEqual(values);
      const column = (index) => runs.map((run) => run[index]);
      expect(writeRuns(column(0), column(1))).toBe(text);
    });
    fc.assert(property, { seed: 1 });
  });
});

it.each([
  'getColor() { return "red"; }',
  "getColor() { return new Color(256, 0, 0); }",
  "getColor() { return this.getColor(); }",
  "getColor() { return { getRed: 1, getGreen: 2, getBlue: 3 }; }",
  "getColor = undefined;",
])("plays the same game, in gray, with %s", async (members) => {
  const game = (own) => match([wolf(own), player("pup")], 1, true);
  expect(await game(members)).toEqual(await game(""));
});

it.each([0, 1])("gives the game to the pack that dies out later, in seat %i", async (seat) => {
  // Each wolf charges at Stones and loses every fight. The later pack first waits 200 rounds.
  const doomed = (wait) =>
    wolf(`round = 0;
      fight(other) { return other === "S" ? SCISSORS : other === "L" ? ROCK : PAPER; }
      getMove(info) {
        if (++this.round <= ${wait}) return CENTER;
        return [NORTH, EAST, SOUTH, WEST].find((side) => info.getNeighbor(side) === "S") ?? (Math.random() < 0.8 ? EAST : SOUTH);
      }`);
  const seats = [doomed(0), doomed(0)].with(seat, doomed(200));
  expect(await match(seats, 1)).toMatchObject({ winner: seat, scores: [0, 0] });
});

describe("a top-level line that throws", () => {
  const withLine = (line, members) => ({
    ...wolf(),
    files: { "Wolf.ts": `${wolfText(members)}\n${line}` },
  });

  it("keeps nobody out of a tournament, and changes no game", async () => {
    const slipped = withLine("new Wolf().move();\nprocess.exit(1);");
    expect(await pool.run({ kind: "admit", sources: slipped })).toEqual({ problem: null });
    expect(await match([slipped, slipped], 1, true)).toEqual(
      await match([wolf(), wolf()], 1, true),
    );
  });

  it.each([0, 1])("hides no other fault of seat %i", async (seat) => {
    const seats = [withLine("oops();"), withLine("oops();")];
    const { forfeit } = await match(seats.with(seat, withLine("oops();", "getMove() {}")), 1);
    expect(forfeit).toMatchObject({ seat, method: "getMove" });
  });
});

describe("a forfeit", () => {
  it.each([
    ["getMove() { return 7; }", "Wolf.getMove returned 7, which is not NORTH, SOUTH"],
    ["getMove() { return String(NORTH); }", 'Wolf.getMove returned "-2", which'],
    ["getMove() { return ROCK; }", "Wolf.getMove returned ROCK, which"],
    ["fight() {}", "Wolf.fight returned undefined, which is not ROCK, PAPER or SCISSORS."],
    ['toString() { return "Wolf"; }', "which is not a string of exactly one character"],
    ['toString() { return ""; }', "which is not a string of exactly one character"],
    ['toString() { return "\\ud83d"; }', "which is not a string of exactly one character"],
    ['n = 0; toString() { return ++this.n > 900 ? 5 : "5"; }', "Wolf.toString returned 5"],
    ["getMove(info) { info.getNeighbor(ROCK); }", "getNeighbor takes NORTH"],
    ['fight() { throw new Error("ouch"); }', "Your code threw Error: ouch (Wolf.ts:8)"],
    ["fight = undefined;", "Wolf has no method named fight"],
  ])("goes against the seat with %s", async (members, reason) => {
    const seat = members.length % 2;
    const seats = [wolf(), wolf()].with(seat, wolf(members));
    expect(await match(seats, 1)).toMatchObject({
      winner: 1 - seat,
      forfeit: { seat, reason: expect.stringContaining(reason) },
    });
  });

  it("goes against a Wolf that hangs in a fight with the other pack", async () => {
    const hangs = wolf('fight(opponent) { while (opponent === "w"); return ROCK; }');
    const { forfeit } = await match([player("pup"), hangs], 1);
    expect(forfeit).toMatchObject({ seat: 1, overran: true });
  });

  it.each([
    ["a move", "Array.prototype.indexOf = () => 9;"],
    ["a character", "let n = 0; String.prototype.codePointAt = () => (n++ % 2 ? 0x7fffffff : 65);"],
  ])(
    "goes against a Wolf that gets %s past its adapter, not against its opponent",
    async (_, trick) => {
      const { forfeit } = await match([player("sentry"), wolf(`static { ${trick} }`)], 1);
      expect(forfeit).toMatchObject({ seat: 1, reason: expect.stringContaining("built-ins") });
    },
  );
});
