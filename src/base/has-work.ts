import type { Graded } from "./results.js";

/** Whether something was handed in, and could be read. */
export function hasWork({ status }: Pick<Graded, "status">): boolean {
  return status !== "missing" && status !== "unreadable";
}
