// What the site answers to a request that accepts JSON. A refusal is a status and a plain sentence.
import type { StudentResult } from "../base/results.js";

export const SIGN_IN = "/sign-in";
/** The name of the form's field for each file, whose file name is its path. */
export const FILES_FIELD = "files";

export interface Overview {
  name: string;
  assignments: { name: string; id: string; isOpen: boolean }[];
}

export interface Taken {
  receipt: { attempt: number; at: string };
  /** The receipt in words. */
  text: string;
  /** The path of the attempt's page. */
  page: string;
}

export interface PublicFeedback {
  /** The public checks that have run so far. */
  student?: StudentResult;
  isFinished: boolean;
}

export function assignmentPath(name: string): string {
  return `/assignments/${encodeURIComponent(name)}`;
}

export function markPath(name: string): string {
  return `${assignmentPath(name)}/mark`;
}

export function staffPath(name: string): string {
  return `/staff/${encodeURIComponent(name)}`;
}

/** The secret follows a #, which browsers do not send, so it reaches no proxy's log. */
export function linkTo(origin: string, secret: string): string {
  return `${origin}${SIGN_IN}#${secret}`;
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\])$/.test(host);
}

/** Whether a link's secret can be sent there without being read on the way. */
export function isPrivateWay({ protocol, hostname }: URL): boolean {
  return protocol === "https:" || (protocol === "http:" && isLoopback(hostname));
}
