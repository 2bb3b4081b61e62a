import { posix } from "node:path";

/** The modules that hold a part: the one it is named after, or else those whose starter file declares it. */
export function modulesOfPart(
  part: string,
  modules: string[],
  starter: Record<string, string>,
): string[] {
  const words = part.split(/[^\w$]+/);
  const named = modules.filter((module) => words.includes(module));
  if (named.length > 0) return named;
  const declaring = modules.filter((module) =>
    Object.entries(starter).some(
      ([path, text]) =>
        posix.parse(path).name === module &&
        [...text.matchAll(/([\w$]+)\s*[(<][^\n]*\{$|(?:function|const|class) ([\w$]+)/gm)].some(
          ([, method, name]) => (method ?? name) === part,
        ),
    ),
  );
  return declaring.length > 0 ? declaring : modules;
}
