// Where no namespace can be made, only the rights of files keep students' code from the grader's.
import { chmodSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../../base/errors.js";
import { distPath, packageRoot } from "../../base/installation.js";
import { isWithin } from "../../sandbox/jail/paths.js";
import { isRoot } from "../../sandbox/jail/spare-user.js";
import { POLICY_FILE } from "./hosted-results.js";

/**
 * Closes all that lies in the host's folder `root` to other users: the pack, the seed, the results
 * and the submission. They can still read the installed packages and Gradebox's own code.
 */
export function closeFiles(root: string, packages: string): void {
  // Any other user grades only in bubblewrap, which shows none of these files.
  if (!isRoot()) return;
  process.umask(0o022);
  const secrets = [distPath("assignments"), distPath(POLICY_FILE)];
  const readable = [distPath(), join(packageRoot, "package.json")];
  const untouched = [join(packageRoot, "node_modules"), packages];
  function restrict(path: string): void {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink() || untouched.includes(path)) return;
    const isReadable = readable.some((open) => isWithin(open, path)) && !secrets.includes(path);
    const isOnTheWay = [...readable, packages].some((open) => isWithin(path, open));
    if (!isReadable && !isOnTheWay) return chmodSync(path, stats.mode & 0o700);
    if (!stats.isDirectory()) return chmodSync(path, 0o644);
    chmodSync(path, isReadable ? 0o755 : 0o711);
    for (const name of readdirSync(path)) restrict(join(path, name));
  }
  const real = realpathSync(root);
  if (real === "/") throw new UserError("The grader's files must lie in a folder of their own.");
  restrict(real);
  // The grader's folder may be a link that leads out of the host's.
  if (!isWithin(real, packageRoot)) restrict(dirname(packageRoot));
}
