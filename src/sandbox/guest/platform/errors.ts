export type CodedError = Error & { code: string };

/** An error as Node's own modules throw it, with the `code` that programs test for. */
export function nodeError(
  Type: new (text: string) => Error,
  code: string,
  text: string,
): CodedError {
  const error = Object.assign(new Type(text), { code });
  Error.captureStackTrace(error, nodeError);
  return error;
}

function received(value: unknown): string {
  if (value == null) return String(value);
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object") return `an instance of ${value.constructor?.name ?? "Object"}`;
  if (typeof value !== "string") return `type ${typeof value} (${String(value)})`;
  return `type string ('${value.length > 28 ? `${value.slice(0, 25)}...` : value}')`;
}

/** `wanted` continues "must be", as in "of type string". */
export function wrongType(name: string, wanted: string, value: unknown): CodedError {
  const text = `The "${name}" argument must be ${wanted}. Received ${received(value)}`;
  return nodeError(TypeError, "ERR_INVALID_ARG_TYPE", text);
}

export function outOfRange(name: string, wanted: string, value: unknown): CodedError {
  const text = `The value of "${name}" is out of range. It must be ${wanted}. Received ${String(value)}`;
  return nodeError(RangeError, "ERR_OUT_OF_RANGE", text);
}

export function requireType(value: unknown, name: string, type: "string" | "function"): void {
  if (typeof value !== type) throw wrongType(name, `of type ${type}`, value);
}

export function abortError(signal: AbortSignal): CodedError {
  const error = new Error("The operation was aborted", { cause: signal.reason });
  return Object.assign(error, { code: "ABORT_ERR", name: "AbortError" });
}
