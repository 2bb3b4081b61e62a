// The errors for what the sandbox lacks.
import type { AdviceTable } from "../../base/node/missing.js";
import { askHost } from "./host.js";
import { notice } from "./observer.js";
import type { ErrorLabel } from "./protocol.js";

/**
 * Tells the host what an error with this message means, and returns the message. A field on the
 * error would not do, as only the text of an unhandled rejection reaches the host. `module` is
 * the id of an import that leads nowhere, for which the sandbox may or may not be to blame.
 */
export function labelled(kind: ErrorLabel, name: string, message: string, module?: string): string {
  notice(module === undefined ? "lacks" : "module", module ?? name);
  askHost("label", `${kind}\0${name}\0${message}`);
  return message;
}

export function missingMessage(name: string, advice: string): string {
  return labelled("unsupported", name, `The sandbox has no ${name}. ${advice}`);
}

/** For each member that Node has and `owner` lacks, adds a function that throws advice. */
export function withMissing<Owner extends object>(
  label: string,
  owner: Owner,
  table: AdviceTable,
): Owner {
  for (const advice in table) {
    for (const name of table[advice]!.split(" ")) {
      if (name in owner) continue;
      (owner as Record<string, unknown>)[name] = function (): never {
        throw new Error(missingMessage(`${label}.${name}`, advice));
      };
    }
  }
  return owner;
}
