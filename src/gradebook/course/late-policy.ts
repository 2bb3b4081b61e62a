import type { Deduction, LatePolicy } from "./rules.js";
import type { Setting } from "./setting.js";
import { readDuration } from "./times.js";

export function readLatePolicy(setting: Setting): LatePolicy {
  const fields = setting.fields(["penalty", "per", "of", "atMost", "zeroAfter"]);
  const [penalty, atMost, zeroAfter] = [
    fields.get("penalty"),
    fields.get("atMost"),
    fields.get("zeroAfter"),
  ];
  if (!penalty && !zeroAfter) setting.fail('late needs a penalty, such as "penalty: 10%".');
  return {
    penalty: penalty ? readDeduction(penalty) : { amount: 0, unit: "points" },
    per: fields.get("per")?.oneOf(["day", "hour"]) ?? "day",
    of: fields.get("of")?.oneOf(["maximum", "earned"]) ?? "maximum",
    atMost: atMost && readDeduction(atMost),
    zeroAfterDays: zeroAfter && readCutOff(zeroAfter, fields.get("per")),
  };
}

function readCutOff(setting: Setting, per: Setting | undefined): number {
  const days = readDuration(setting).as("days");
  // Lateness is counted in whole periods, so a cut-off inside one could not be kept to.
  const hourly = per?.oneOf(["day", "hour"]) === "hour";
  if (Number.isInteger(hourly ? readDuration(setting).as("hours") : days)) return days;
  return setting.reject(hourly ? "a whole number of hours" : "a whole number of days");
}

function readDeduction(setting: Setting): Deduction {
  const wanted = 'a percentage up to 100% or a number of points, such as "10%" or "5 points"';
  const { amount, unit } = setting.quantity(wanted);
  if (/^(%|percent)$/.test(unit) && amount <= 100) return { amount, unit: "percent" };
  return /^(points?|pts?)$/.test(unit) ? { amount, unit: "points" } : setting.reject(wanted);
}
