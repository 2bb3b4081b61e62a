import type { Message } from "esbuild";

/** The first fault that esbuild found in the code. Any other error is thrown again. */
export function firstError(thrown: unknown): Message {
  const first = (thrown as { errors?: Message[] }).errors?.[0];
  if (!first) throw thrown;
  return first;
}
