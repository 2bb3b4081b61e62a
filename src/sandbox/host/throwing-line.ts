// Finds the top-level statement at which a load throws, and leaves such statements out of a load.
import type { Location } from "../../base/failure.js";
import type { ModuleId, Modules } from "../../source/bundle/modules.js";
import { FINISHED } from "../../source/bundle/pass-over.js";
import { locateOffset } from "../../source/bundle/places.js";
import { relinked, type StandIns } from "../../source/bundle/stand-ins.js";
import type { LoadRequest } from "../guest/protocol.js";
import type { Connection } from "./connection.js";
import { withoutLinking } from "./explain.js";
import { StudentFault, type Thrown } from "./fault.js";

export interface ThrowingLine {
  location: Location;
  /** Where the statement starts, in the file without its types. */
  offset: number;
  /** Absent where it calls `process.exit`. */
  thrown?: Thrown;
}

export function withoutLines(
  modules: Modules,
  lines: ThrowingLine[],
  { standIns, traced = false }: { standIns?: StandIns; traced?: boolean },
): Modules {
  if (lines.length === 0 && !traced) return modules;
  const lent = standIns?.functions.map(({ name }) => name);
  const linked: Modules = new Map();
  for (const [id, module] of modules) {
    const path = module.kind === "code" && module.origin?.path;
    const offsets = lines.filter(({ location }) => location.file === path).map((at) => at.offset);
    const isChanged = traced || offsets.length > 0;
    linked.set(
      id,
      isChanged ? relinked(module, { lent, passingOver: { offsets, traced } }) : module,
    );
  }
  return linked;
}

/** Each suspected statement takes one more load to rule out. */
const MOST_SUSPECTS = 30;

export interface TracedFault {
  /** The statement that was running. There is none when a promise was rejected afterwards. */
  running?: ThrowingLine;
  /** The statements that were reached, the last first. */
  suspects: ThrowingLine[];
}

/** Makes a load of `modules`, which are traced, and closes the sandbox afterwards. */
export function traceLoad(
  sandbox: Connection,
  request: LoadRequest,
  modules: Modules,
  seed: number,
): TracedFault | undefined {
  /** The statement that each unfinished module is at. The one that was reached last is last. */
  const running = new Map<ModuleId, number>();
  const reached: [ModuleId, number][] = [];
  sandbox.onStatement = (id, offset) => {
    running.delete(id);
    if (offset === FINISHED || !modules.has(id)) return;
    running.set(id, offset);
    if (reached.unshift([id, offset]) > MOST_SUSPECTS) reached.pop();
  };
  try {
    sandbox.begin(seed, 0);
    sandbox.load(request);
    return undefined;
  } catch (error) {
    if (!(error instanceof StudentFault)) throw error;
    const { event } = error;
    if (event.kind !== "threw" && event.kind !== "exited") return undefined;
    const thrown =
      event.kind === "threw"
        ? { name: event.thrown.name, message: withoutLinking(event.thrown.message) }
        : undefined;
    const lineAt = ([id, offset]: [ModuleId, number]): ThrowingLine[] => {
      const module = modules.get(id);
      const location =
        module?.kind === "code" && module.origin && locateOffset(module.origin, offset);
      return location ? [{ location, offset, thrown }] : [];
    };
    return {
      running: [...running].slice(-1).flatMap(lineAt)[0],
      suspects: reached.flatMap(lineAt),
    };
  } finally {
    sandbox.close();
  }
}
