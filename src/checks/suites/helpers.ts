// Mocha loads every script of a test folder, also those that declare no test.
import { withoutComments } from "../../base/text/comments.js";

const SETS_UP =
  /\b(?:(?:before|after)(?:Each|All)?|(?:suiteS|s)etup|(?:suiteT|t)eardown|use|should)\s*\(|\b(?:global|globalThis|process\.env)\b/;

/**
 * Whether a script without tests prepares the others' tests, with hooks, globals or plugins. If such
 * a helper does not load, every test fails. Any other script, such as one that only prints, costs nothing.
 */
export function isSharedHelper(text: string): boolean {
  return SETS_UP.test(withoutComments(text));
}
