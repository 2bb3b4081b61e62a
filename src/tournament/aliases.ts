import { deriveSeed } from "../seeds.js";
import { drawOrder, type Field } from "./entrants.js";

const QUALITIES = `Agile Bold Brisk Calm Clever Cosmic Curious Daring Eager Electric Fearless Fleet
  Gentle Golden Hardy Hidden Jolly Keen Lively Lucky Lunar Mellow Mighty Nimble Patient Plucky
  Polar Quiet Rapid Restless Roving Silent Solar Steady Tidal Velvet Vivid Wily Witty Zesty`;
const THINGS = `Acorn Anchor Anvil Beacon Boulder Cactus Canyon Comet Compass Crater Cyclone Dynamo
  Eclipse Fjord Galaxy Geyser Glacier Harbour Iceberg Kettle Lagoon Lantern Magnet Meteor Monsoon
  Nebula Orbit Pebble Prism Pulsar Quasar Rocket Satchel Summit Thistle Tundra Turbine Volcano`;

/** Gives every student an alias that depends on the seed and the id, and on nothing they wrote. */
export function withAliases({ entrants, absentees }: Field, seed: number): Field {
  const lists = [QUALITIES, THINGS].map((words) => words.split(/\s+/));
  const students = [...entrants.filter(({ landmark }) => !landmark), ...absentees];
  const uses = new Map<string, number>();
  const aliases = new Map<string, string>();
  for (const { id } of drawOrder(students, seed)) {
    const alias = lists
      .map((words, place) => words[deriveSeed(seed, "alias", place, id) % words.length])
      .join(" ");
    const count = (uses.get(alias) ?? 0) + 1;
    uses.set(alias, count);
    aliases.set(id, count === 1 ? alias : `${alias} ${count}`);
  }
  const named = <Who extends { id: string }>(who: Who): Who =>
    aliases.has(who.id) ? { ...who, alias: aliases.get(who.id) } : who;
  return { entrants: entrants.map(named), absentees: absentees.map(named) };
}
