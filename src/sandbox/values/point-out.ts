import type { Difference } from "./compare.js";
import { codePointName, show } from "./show.js";

/** A path such as `.next.next.next.next.next.value`, with each long run of steps counted. */
function shortened(path: string): string {
  const steps = path.slice(0, 4_000_000).split(/(?=[.[])/);
  let text = "";
  for (let start = 0, end = 0; start < steps.length && text.length < 200; start = end) {
    while (steps[end] === steps[start]) end++;
    const [step, times] = [steps[start]!, end - start];
    text += times > 4 ? `(${step} × ${times})` : step.repeat(times);
  }
  return text.slice(0, 200);
}

/** A sentence that points at a difference which is hard to see, or "" when it is plain. */
export function pointOut(whole: unknown, { path, expected, actual }: Difference): string {
  const place = shortened(path);
  if (typeof expected === "string" && typeof actual === "string") {
    if (path === "" && differAtOnce(expected, actual)) return "";
    return (place && `At ${place}: `) + pointOutInText(expected, actual);
  }
  if (path === "" || show(whole).length < 40) return "";
  return `They first differ at ${place}: expected ${show(expected)}, got ${show(actual)}.`;
}

/** Texts of different lengths that start with different plain characters, as "L" and "[object Object]". */
function differAtOnce(expected: string, actual: string): boolean {
  const starts = (expected.slice(0, 1) + actual.slice(0, 1)).toLowerCase();
  return /^([!-~])(?!\1)[!-~]$/.test(starts) && Math.abs(expected.length - actual.length) > 1;
}

function pointOutInText(expectedText: string, actualText: string): string {
  const [expected, actual] = [[...expectedText], [...actualText]];
  let index = 0;
  while (expected[index] === actual[index]) index++;
  const name = (character: string): string => `${show(character)} (${codePointName(character)})`;
  const [wanted, found] = [expected[index], actual[index]];
  const before = expected.slice(Math.max(0, index - 20), index).join("");
  const after = index > 20 ? `, after ${show(before)},` : "";
  const place = `Character ${index + 1}${after}`;
  if (wanted === undefined) return `${place} is an extra ${name(found!)}.`;
  if (found === undefined) return `${place} should be ${name(wanted)}, but the text ends.`;
  return `${place} should be ${name(wanted)}, not ${name(found)}.`;
}
