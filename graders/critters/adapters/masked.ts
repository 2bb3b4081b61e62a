import type { AdapterTools } from "gradebox";
import type { Critter } from "../../../assignments/critters/critter.js";
import { herd, type CritterClass, type HerdAdapter } from "./herd.js";
import { excused } from "./support/excuses.js";

/** A pack whose looks have cost their points already. An illegal character is shown as "W". */
export function masked(Wolf: CritterClass, tools: AdapterTools): HerdAdapter {
  function Masked(): Critter {
    return excused(new Wolf(), { toString: "unheard", getColor: "unasked" });
  }
  return herd(Masked as unknown as CritterClass, tools);
}
