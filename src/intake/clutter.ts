// Which files are never a student's work. The site's page uses this too, so it imports nothing.

// Moodle names a folder after its student, whose name may start with a dot.
const CLUTTER =
  /^(\._|\.(?!.*_assignsubmission_)|(node_modules|__MACOSX|gradebox-out|run-gradebox|Thumbs\.db|desktop\.ini)$)/i;

export function isEnvFile(path: string): boolean {
  return /(^|\/)\.env(\.\w+){0,2}$/.test(path);
}

/** A student's `.env` is the one dot-file that their code may need. */
export function isUnlisted(name: string): boolean {
  return isClutter(name) && !isEnvFile(name);
}

/** Whether a path is, or lies in, something that a tool made: never a student's work. */
export function isClutter(path: string): boolean {
  return path.split("/").some((name) => name !== ".." && CLUTTER.test(name));
}
