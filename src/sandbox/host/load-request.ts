// What the guest is told, so that it can load one of the student's files.
import { moduleId } from "../../source/bundle/modules.js";
import type { StandIns } from "../../source/bundle/stand-ins.js";
import {
  Holding,
  type AdapterName,
  type ExportLoad,
  type LoadSettings,
} from "../guest/protocol.js";
import type { Environment } from "./environment.js";
import type { Export } from "./subject.js";
import type { OpenOptions } from "./types.js";

export interface CheckOpenOptions extends OpenOptions {
  forbidden?: string[];
  /** Every result is a copy, and every function goes in as its source text. */
  copies?: boolean;
  /** Nothing judges what is printed, so objects are written in the way that costs least. */
  printsBriefly?: boolean;
}

/** The settings of a load in which no module is changed and nothing is forbidden. */
export const PLAIN_LOAD: Omit<LoadSettings, "entry"> = {
  holding: Holding.Functions,
  constants: {},
  providedThrough: {},
  lent: [],
  hideSource: false,
  forbidden: [],
  printStyle: "node",
};

export function exportLoad(
  subject: Export,
  { live, copies, forbidden = [], printsBriefly }: CheckOpenOptions,
  { provided, modules, sharedFiles }: Environment,
  standIns: StandIns | undefined,
): ExportLoad {
  const { through, constants = {}, providedThrough = {} } = subject.options;
  for (const [option, byModule] of Object.entries({ constants, providedThrough })) {
    const unknown = Object.keys(byModule).find((name) => !provided.includes(name));
    if (unknown) throw new Error(`"${option}" names ${unknown}, which is not a provided module.`);
  }
  function adapterAt(path: string): AdapterName {
    const [file = "", name] = path.split(".");
    if (!name || !modules.has(moduleId("adapter", file)))
      throw new Error(`"${path}" must name a file in adapters/ and its export, as "file.name".`);
    return [moduleId("adapter", file), name];
  }
  return {
    kind: "export",
    entry: moduleId("graded", subject.file),
    exportName: subject.name,
    isOnlyExport: !sharedFiles.has(subject.file),
    adapter: through === undefined ? null : adapterAt(through),
    constants: Object.fromEntries(
      provided.map((name) => [moduleId("provided", name), constants[name] ?? {}]),
    ),
    providedThrough: Object.fromEntries(
      Object.entries(providedThrough).map(([name, path]) => [
        moduleId("provided", name),
        adapterAt(path),
      ]),
    ),
    lent: (standIns?.functions ?? []).map(({ file, name }) => ({
      module: moduleId("lent", file),
      name,
    })),
    hideSource: standIns !== undefined,
    holding: live ? Holding.Everything : copies ? Holding.Nothing : Holding.Functions,
    forbidden,
    printStyle: printsBriefly ? "show" : "node",
  };
}
