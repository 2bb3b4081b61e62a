import type { Replay } from "../../games/replay.js";
import { readJson } from "./browser/dom.js";
import { Player } from "./browser/player.js";

const { replay, names } = readJson<{ replay: Replay; names: string[] }>("game");
new Player().load(replay, names);
