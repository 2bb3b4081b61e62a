// A sample class in which each bug is written in several ways.

const FAIR = "SIDES[Math.floor(Math.random() * 4)]";

/** Each style picks a direction after `first` moves, and from then on after every `later`. */
const STYLES = {
  down: (first, later, pick) => `way = ${pick}; left;
  constructor(steps) { this.steps = steps; this.left = ${first}; }
  getMove() {
    if (this.left <= 0) { this.way = ${pick}; this.left = ${later}; }
    this.left--;
    return this.way;
  }`,
  up: (first, later, pick) => `made = 0;
  constructor(steps) { this.steps = steps; this.run = ${first}; }
  getMove() {
    if (this.made >= this.run) { this.made = 0; this.run = ${later}; }
    if (this.made++ === 0) this.way = ${pick};
    return this.way;
  }`,
  // The spare draws give these two other directions than the rest, from the same seed.
  queue: (first, later, pick) => `plan = [];
  constructor(steps) { this.steps = steps; Math.random(); this.fill(${first}); }
  fill(count) { this.plan = Array(Math.max(1, count)).fill(${pick}); }
  getMove() {
    if (this.plan.length === 0) this.fill(${later});
    return this.plan.pop();
  }`,
  generator: (
    first,
    later,
    pick,
  ) => `constructor(steps) { this.steps = steps; this.walk = this.moves(); }
  *moves() {
    for (let run = ${first}; ; run = ${later}) {
      Math.random(); Math.random();
      const way = ${pick};
      for (let move = 0; move < Math.max(1, run); move++) yield way;
    }
  }
  getMove() { return this.walk.next().value; }`,
};

const STEPS = "this.steps";
const BUGS = {
  long: [`${STEPS} + 1`, `${STEPS} + 1`, FAIR],
  twice: [`${STEPS} * 2`, `${STEPS} * 2`, FAIR],
  three: [STEPS, STEPS, FAIR.replace("4", "3")],
  outside: [STEPS, STEPS, FAIR.replace("floor", "ceil")],
};

const ORDERS = ["NORTH, SOUTH, EAST, WEST", "WEST, EAST, NORTH, SOUTH"];

/** One student for each style and each order of the directions, with ids such as "long-up-0". */
export function lionsWith(bug, styles, orders = 1) {
  const files = styles.flatMap((style) =>
    ORDERS.slice(0, orders).map((order, index) => [
      `class/${bug}-${style}-${index}/Lion.js`,
      `import { Color, EAST, NORTH, PAPER, SOUTH, WEST } from "./critter";
const SIDES = [${order}];
export class Lion {
  ${STYLES[style](...BUGS[bug])}
  fight() { return PAPER; }
  getColor() { return Color.YELLOW; }
  toString() { return "L"; }
}\n`,
    ]),
  );
  return Object.fromEntries(files);
}
