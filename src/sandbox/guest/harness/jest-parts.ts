// Stands in for chalk, jest-util and jest-message-util, which need a terminal and a disk.
// jest's matchers and mocks use only this much of them.
const uncoloured: unknown = new Proxy((text: unknown) => `${text}`, { get: () => uncoloured });
export default uncoloured;

export function isPromise(value: { then?: unknown } | undefined): boolean {
  return Object(value) === value && typeof value!.then === "function";
}

export function pluralize(word: string, count: number, ending = "s"): string {
  return `${count} ${word}${count === 1 ? "" : ending}`;
}

export class ErrorWithStack extends Error {}

export const formatExecError = (error: unknown): string => String(error);
export const formatStackTrace = (): string => "";
export const separateMessageFromStack = (message: string): object => ({ message, stack: "" });
