// The world's rules, one move at a time, with objects and no batching. It shares only its streams of
// random numbers with the real world.
import { deriveSeed, seededRandom } from "gradebox";
import { Stone } from "../../../assignments/critters/Stone.js";
import { Color, Critter } from "../../../assignments/critters/critter.js";

const { NORTH, EAST, SOUTH, WEST, CENTER, ROCK, PAPER, SCISSORS } = Critter;
const OFFSETS = {
  [NORTH]: [0, -1],
  [EAST]: [1, 0],
  [SOUTH]: [0, 1],
  [WEST]: [-1, 0],
  [CENTER]: [0, 0],
};
const BEATS = { [ROCK]: SCISSORS, [SCISSORS]: PAPER, [PAPER]: ROCK };

function animal(character, color, getMove, fight) {
  return { toString: () => character, getColor: () => color, getMove, fight };
}

function stockAnimal(kind, random, luck) {
  let [moves, fights, way] = [0, 0, CENTER];
  if (kind === "Stone") return new Stone();
  if (kind === "Bear")
    return animal(
      "B",
      new Color(128, 128, 64),
      () => [NORTH, WEST][moves++ % 2],
      () => SCISSORS,
    );
  if (kind === "Lion") {
    const steps = 1 + Math.floor(random() * 10);
    const pick = () => [NORTH, EAST, SOUTH, WEST][Math.floor(luck() * 4)];
    return animal(
      "L",
      Color.YELLOW,
      () => (moves++ % steps === 0 ? (way = pick()) : way),
      () => PAPER,
    );
  }
  const color = [Color.YELLOW, Color.GREEN, Color.BLUE][Math.floor(random() * 3)];
  const walk = () => [SOUTH, WEST, NORTH, EAST][Math.floor(moves++ / 5) % 4];
  return animal("T", color, walk, () => [SCISSORS, PAPER][fights++ % 2]);
}

/** `species` lists `{ kind, count }`, with the class as `Wolf` for a pack. */
export function playPlainly({ seed, width, height, rounds, species }) {
  const random = seededRandom(deriveSeed(seed, "world"));
  const all = [];
  const at = (x, y) => all.find((each) => each.isAlive && each.x === x && each.y === y);
  const beside = ({ x, y }, direction) => [
    (x + OFFSETS[direction][0] + width) % width,
    (y + OFFSETS[direction][1] + height) % height,
  ];
  species.forEach(({ kind, count, Wolf }, index) => {
    for (let made = 0; made < count; made++) {
      let x, y;
      do {
        const cell = Math.floor(random() * width * height);
        [x, y] = [cell % width, Math.floor(cell / width)];
      } while (at(x, y));
      const luck = seededRandom(deriveSeed(seed, "luck") + all.length);
      const mind = Wolf ? new Wolf() : stockAnimal(kind, random, luck);
      all.push({ critter: all.length, species: index, x, y, mind, luck, isAlive: true });
    }
  });

  function readLooks(one) {
    one.character = one.mind.toString();
    const color = one.mind.getColor();
    one.color = color.getRed() * 65536 + color.getGreen() * 256 + color.getBlue();
  }

  function fight(attacker, defender, round) {
    attacker.character = attacker.mind.toString();
    defender.character = defender.mind.toString();
    const first = attacker.mind.fight(defender.character);
    const second = defender.mind.fight(attacker.character);
    const wins = first === second ? attacker.luck() < 0.5 : BEATS[first] === second;
    const [winner, loser] = wins ? [attacker, defender] : [defender, attacker];
    loser.isAlive = false;
    fights.push([round, defender.y * width + defender.x, winner.species, loser.species]);
  }

  function takeTurn(one, round) {
    const { x, y } = one;
    const seen = new Map(
      Object.keys(OFFSETS).map((side) => [
        Number(side),
        at(...beside(one, side))?.character ?? ".",
      ]),
    );
    const move = one.mind.getMove({
      getX: () => x,
      getY: () => y,
      getWidth: () => width,
      getHeight: () => height,
      getNeighbor: (direction) => seen.get(direction),
    });
    const defender = at(...beside(one, move));
    [one.x, one.y] = beside(one, move);
    readLooks(one);
    moves++;
    if (defender && defender !== one) fight(one, defender, round);
  }

  const frame = () =>
    all.filter(({ isAlive }) => isAlive).map(({ mind, luck, isAlive, ...figure }) => figure);
  all.forEach(readLooks);
  const frames = [frame()];
  const fights = [];
  let moves = 0;
  let order = [...all];
  for (let round = 1; round <= rounds; round++) {
    order = order.filter(({ isAlive }) => isAlive);
    for (let index = order.length - 1; index >= 0; index--) {
      const other = Math.floor(random() * (index + 1));
      [order[index], order[other]] = [order[other], order[index]];
    }
    for (const one of order) if (one.isAlive) takeTurn(one, round);
    frames.push(frame());
  }
  return { frames, fights, moves };
}
