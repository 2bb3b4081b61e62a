// The flags of `export` that shape the hosted graders. An export's folder remembers them, because an
// export that only mends a typing slip must not lift the limit on attempts.
import { isRecord } from "../../base/storage/stored.js";
import type { Policy } from "./hosted-results.js";

export interface HostedSettings extends Pick<Policy, "showHidden" | "attemptsPerDay"> {
  /** The minutes that the assignment's settings on Gradescope allow. */
  timeLimit?: number;
  /** The name of PrairieLearn's Docker image. */
  image?: string;
}

/** A setting that is `false` is turned off, and one that is absent stays as it was. */
export type SettingChanges = { [Name in keyof HostedSettings]?: HostedSettings[Name] | false };

export const DEFAULT_IMAGE = "gradebox-grader";
export const GRADESCOPE_MINUTES = { usual: 10, most: 40 };

const TYPES = {
  showHidden: "string",
  attemptsPerDay: "number",
  timeLimit: "number",
  image: "string",
} satisfies Record<keyof HostedSettings, string>;

export function areHostedSettings(value: unknown): value is HostedSettings {
  return (
    isRecord(value) &&
    Object.entries(TYPES).every(([name, type]) => !(name in value) || typeof value[name] === type)
  );
}

/** The settings after `changes`, and those of them that come from `earlier`. */
export function changeSettings(
  earlier: HostedSettings,
  changes: SettingChanges,
): { settings: HostedSettings; remembered: HostedSettings } {
  const names = Object.keys(TYPES) as (keyof HostedSettings)[];
  const pick = (from: SettingChanges, among: typeof names): HostedSettings =>
    Object.fromEntries(among.filter((name) => from[name]).map((name) => [name, from[name]]));
  const unchanged = names.filter((name) => changes[name] === undefined);
  const remembered = pick(earlier, unchanged);
  return { settings: { ...remembered, ...pick(changes, names) }, remembered };
}
