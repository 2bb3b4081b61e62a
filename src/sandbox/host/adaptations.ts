// What a subject's options change about a load: its adapter, and the exports of provided modules.
import { moduleId } from "../../source/bundle/modules.js";
import type { AdapterName, LoadRequest } from "../guest/protocol.js";
import type { Environment } from "./environment.js";
import type { SubjectOptions } from "./subject.js";

type Adaptations = Pick<LoadRequest, "adapter" | "constants" | "providedThrough">;

export function adaptationsOf(
  { through, constants = {}, providedThrough = {} }: SubjectOptions,
  { provided, modules }: Environment,
): Adaptations {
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
  };
}
