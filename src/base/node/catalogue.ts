import { adviceForModule } from "./missing.js";

/** The modules of Node's that students' code can import. Each is a file in ./modules. */
export const MODULES: readonly string[] = (
  "assert assert/strict buffer console crypto events fs fs/promises module os path path/posix " +
  "perf_hooks process readline readline/promises stream stream/consumers stream/promises " +
  "string_decoder timers timers/promises tty url util util/types"
).split(" ");

/** Parts that only other platform modules and the globals load, and only when they are needed. */
export const INTERNAL_MODULES: readonly string[] =
  "absent clone events hashes inspect parse-args table text url"
    .split(" ")
    .map((name) => `internal/${name}`);

type GlobalOrigin = [module: string, name?: string];

function exportsOf(module: string, names: string): Record<string, GlobalOrigin> {
  return Object.fromEntries(names.split(" ").map((name) => [name, [module, name]]));
}

/** The globals that come from those modules: a module's name, and its export if not the whole. */
export const GLOBALS: Record<string, GlobalOrigin> = {
  console: ["console"],
  process: ["process"],
  crypto: ["crypto", "webcrypto"],
  ...exportsOf("perf_hooks", "performance"),
  ...exportsOf("buffer", "Buffer atob btoa"),
  ...exportsOf(
    "timers",
    "setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate",
  ),
  ...exportsOf("internal/clone", "structuredClone"),
  ...exportsOf(
    "internal/events",
    "AbortController AbortSignal CustomEvent DOMException Event EventTarget",
  ),
  ...exportsOf("internal/text", "TextEncoder TextDecoder"),
  ...exportsOf("internal/url", "URL URLSearchParams"),
};

/** The name in MODULES that an import means. */
export function platformName(specifier: string): string | undefined {
  const name = specifier.replace(/^node:/, "");
  // Not `includes`: in the guest, a student's stand-in for it would be handed the list.
  for (let index = 0; index < MODULES.length; index++) if (MODULES[index] === name) return name;
  return undefined;
}

/** As `platformName`, for a module that Node has and the sandbox lacks. */
export function absentName(specifier: string): string | undefined {
  const usual =
    /^(node:)?(async_hooks|child_process|cluster|constants|dgram|diagnostics_channel|(dns|inspector)(\/promises)?|domain|http[2s]?|net|path\/win32|punycode|querystring|repl|stream\/web|sys|tls|trace_events|v8|vm|wasi|worker_threads|zlib|_http_(agent|client|common|incoming|outgoing|server)|_stream_(duplex|passthrough|readable|transform|wrap|writable)|_tls_(common|wrap))$/;
  const onlyWithPrefix = /^node:(ffi|sea|sqlite|test(\/reporters)?)$/;
  const isAbsent = usual.test(specifier) || onlyWithPrefix.test(specifier);
  return isAbsent ? specifier.replace(/^node:/, "") : undefined;
}

/** Any of Node's modules can be imported. One that the sandbox lacks fails when it is used. */
export function builtInName(specifier: string): string | undefined {
  return platformName(specifier) ?? absentName(specifier);
}

/** The built form of a module, in the installation's assets. */
export function platformAsset(name: string): string {
  return `platform-${name.replaceAll("/", "-")}.js`;
}

/** What to tell a student who uses one of Node's modules that is not in MODULES. */
export function whyModuleIsMissing(name: string): string {
  const advice = adviceForModule(name) ?? `It has ${MODULES.join(", ")}.`;
  return `Node's ${name} does not exist in the sandbox. ${advice}`;
}
