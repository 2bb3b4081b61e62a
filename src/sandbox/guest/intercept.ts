/**
 * A built-in with some of its behaviour changed. A handler that had a prototype would take its
 * other traps from `Object.prototype`, and so hand the original to code that put one there.
 */
export function intercept<Original extends object>(
  original: Original,
  traps: ProxyHandler<Original>,
): Original {
  return new Proxy(original, Object.setPrototypeOf(traps, null) as typeof traps);
}
