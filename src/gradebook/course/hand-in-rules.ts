import { DateTime, type Zone } from "luxon";
import type { Deadlines, HandInRules } from "./rules.js";
import type { Setting } from "./setting.js";
import { readMoment } from "./times.js";

/** Reads when and how often a site takes work, and returns what applies that to a class. */
export function readHandInRules(
  fields: ReadonlyMap<string, Setting>,
  due: DateTime | undefined,
  zone: Zone | undefined,
): (deadlines: Deadlines | undefined) => HandInRules {
  const [opens, closes] = ["opens", "closes"].map((name) => {
    const setting = fields.get(name);
    return setting && readMoment(setting, zone ?? due?.zone);
  });
  if (closes && due && closes < due) fields.get("closes")!.reject("the due date or a later time");
  const end = due ?? closes;
  if (opens && end && opens >= end)
    fields.get("opens")!.reject(`a time before ${due ? "the due date" : "it closes"}`);
  const limit = fields.get("attemptsPerDay");
  if (limit && !/^[1-9]\d*$/.test(limit.text())) limit.reject("a whole number from 1, such as 10");
  const ladder = fields.get("ladder")?.oneOf(["aliases", "names", "off"] as const);

  return (deadlines) => ({
    ladder,
    opens: opens?.toISO() ?? undefined,
    attemptsPerDay: limit && Number(limit.text()),
    closesFor(id) {
      if (!closes) return undefined;
      const own = deadlines?.terms.extensions.get(id);
      const moved = own && DateTime.fromISO(own, { zone: due!.zone }).diff(due!, ["days", "hours"]);
      const moment = moved ? DateTime.max(closes, closes.plus(moved)) : closes;
      // As with a deadline, 23:59 lasts until that minute ends.
      return moment.endOf(moment.second === 0 ? "minute" : "second").toISO()!;
    },
  });
}
