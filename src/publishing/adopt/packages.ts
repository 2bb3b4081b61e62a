// Copies packages from a project's own install, so that the assignment needs nothing outside itself.
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { copyIntoDraft } from "../../base/storage/atomic.js";
import { typesPackageOf } from "../../source/analysis/declarations.js";
import { installedPackage } from "../../source/bundle/packages.js";

interface Manifest {
  version: string;
  dependencies?: object;
  peerDependencies?: object;
  optionalDependencies?: object;
}

const NEEDS: [string, RegExp][] = [
  ["a DOM", /^(jsdom|happy-dom|react-dom|enzyme|@testing-library\/.*|@vue\/test-utils)$/],
  ["a browser", /^(puppeteer.*|playwright.*|@playwright\/.*|cypress|selenium-webdriver)$/],
  ["a server", /^(supertest|chai-http|express|fastify|koa|nock|msw|ws|socket\.io.*)$/],
  ["a database", /^(pg|mysql2?|mongodb.*|mongoose|(better-)?sqlite3|(io)?redis|@prisma\/.*)$/],
];

/** What a package is known to need that the sandbox lacks. */
export function needOf(name: string): string | undefined {
  return NEEDS.find(([, names]) => names.test(name))?.[0];
}

function manifestOf(home: string): Manifest {
  return JSON.parse(readFileSync(join(home, "package.json"), "utf8")) as Manifest;
}

/** Copies these packages, their types and all that they depend on. Returns their versions. */
export function copyPackages(names: string[], project: string, to: string): Record<string, string> {
  const listed = [
    ...names,
    ...names.map(typesPackageOf).filter((name) => installedPackage(name, project)),
  ];
  /** The source of each copy. */
  const copies = new Map<string, string>();
  const pending = listed.map((name) => ({ name, from: project, user: to }));
  // The loop also visits what is added on the way.
  for (const { name, from, user } of pending) {
    const home = installedPackage(name, from);
    const nearest = nearestCopy(name, user, copies);
    if (!home || nearest === home) continue;
    const copy = join(nearest ? user : to, "node_modules", name);
    copies.set(copy, home);
    const filter = (path: string): boolean => path === home || basename(path) !== "node_modules";
    copyIntoDraft(home, copy, filter);
    const { dependencies, peerDependencies, optionalDependencies } = manifestOf(home);
    const needed = Object.keys({ ...dependencies, ...optionalDependencies });
    const peers = Object.keys(peerDependencies ?? {}).filter((peer) => !isTool(peer));
    pending.push(...[...needed, ...peers].map((each) => ({ name: each, from: home, user: copy })));
  }
  return Object.fromEntries(
    listed.map((name) => [name, manifestOf(installedPackage(name, project)!).version]),
  );
}

/** A plug-in's peer is the runner or the compiler, which Gradebox brings. */
function isTool(name: string): boolean {
  return /^(vitest|jest|mocha|typescript|@jest\/.*)$/.test(name);
}

function nearestCopy(name: string, user: string, copies: Map<string, string>): string | undefined {
  const found = copies.get(join(user, "node_modules", name));
  return found ?? (dirname(user) === user ? undefined : nearestCopy(name, dirname(user), copies));
}
