import type { Failure } from "../../base/failure.js";

export function isolateMayBeToBlame({ cause }: Failure): "lacks" | "limit" | undefined {
  if (cause?.kind === "unsupported" || cause?.kind === "unresolved-import") return "lacks";
  return ["seal", "overran", "stuck", "stack-overflow"].includes(cause?.kind ?? "")
    ? "limit"
    : undefined;
}
