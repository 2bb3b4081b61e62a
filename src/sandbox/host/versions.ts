import { gradingPackages, installedVersions } from "../../base/installation.js";
import { installedEngines } from "./notice.js";

/** What, besides Gradebox's own code, can change a result on this machine. */
export function gradingVersions(): string[] {
  const engine = installedEngines().slice(0, 1);
  return [`node@${process.versions.node}`, ...installedVersions([...engine, ...gradingPackages()])];
}
