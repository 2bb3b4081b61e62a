import { join } from "node:path";
import { deriveSeed } from "../base/seeds.js";
import { firstFormat, isListOf, readStored, writeStored } from "../base/storage/stored.js";
import { aliasesInResults } from "../migrations/aliases.js";
import { archivePath, stateFolder } from "./archive.js";
import { drawOrder, type Field } from "./entrants.js";

const QUALITIES = `Agile Bold Brisk Calm Clever Cosmic Curious Daring Eager Electric Fearless Fleet
  Gentle Golden Hardy Hidden Jolly Keen Lively Lucky Lunar Mellow Mighty Nimble Patient Plucky
  Polar Quiet Rapid Restless Roving Silent Solar Steady Tidal Velvet Vivid Wily Witty Zesty`;
const THINGS = `Acorn Anchor Anvil Beacon Boulder Cactus Canyon Comet Compass Crater Cyclone Dynamo
  Eclipse Fjord Galaxy Geyser Glacier Harbour Iceberg Kettle Lagoon Lantern Magnet Meteor Monsoon
  Nebula Orbit Pebble Prism Pulsar Quasar Rocket Satchel Summit Thistle Tundra Turbine Volcano`;

const ALIASES = firstFormat<{ owners: { id: string; alias: string }[] }>(({ owners }) =>
  isListOf(owners, ({ id, alias }) => typeof id === "string" && typeof alias === "string"),
);

/**
 * The aliases of a tournament's folder, by id. One that has been given out stays with its owner,
 * even one who has left, so that nobody's results appear under another's alias.
 */
export class Aliases {
  readonly #path: string;
  readonly #byId: Map<string, string>;

  /** Call this while holding the folder's lock, and before its results are replaced. */
  constructor(out: string) {
    this.#path = join(stateFolder(out), "aliases.json");
    const stored = readStored(this.#path, ALIASES)?.owners;
    const owners = stored ?? aliasesInResults([join(out, "standings.json"), archivePath(out)]);
    this.#byId = new Map(owners.map(({ id, alias }) => [id, alias]));
    if (!stored && this.#byId.size > 0) this.#keep();
  }

  /** Gives every student an alias. A new one depends only on the seed and the student's id. */
  giveTo({ entrants, absentees }: Field, seed: number): Field {
    const lists = [QUALITIES, THINGS].map((words) => words.split(/\s+/));
    const students = [...entrants.filter(({ landmark }) => !landmark), ...absentees];
    const taken = new Set(this.#byId.values());
    for (const { id } of drawOrder(students, seed).filter(({ id }) => !this.#byId.has(id))) {
      const drawn = lists
        .map((words, place) => words[deriveSeed(seed, "alias", place, id) % words.length])
        .join(" ");
      let alias = drawn;
      for (let count = 2; taken.has(alias); count++) alias = `${drawn} ${count}`;
      taken.add(alias);
      this.#byId.set(id, alias);
    }
    this.#keep();
    const named = <Who extends { id: string }>(who: Who): Who =>
      this.#byId.has(who.id) ? { ...who, alias: this.#byId.get(who.id) } : who;
    return { entrants: entrants.map(named), absentees: absentees.map(named) };
  }

  #keep(): void {
    const owners = [...this.#byId].map(([id, alias]) => ({ id, alias }));
    writeStored(this.#path, ALIASES, { owners }, { durable: true });
  }
}
