// Advice for the errors that the engine throws at a slip's own line.
import type { Location } from "../bundle/modules.js";
import { writtenNames } from "../bundle/renamed.js";
import { boundNames, declaredNames, isFunction } from "../bundle/syntax.js";
import { specifierFor, withoutExtension } from "../intake/resolve.js";
import { explainAbsentStatic, shapeNamed } from "./absent-names.js";
import { EVERYDAY_MEMBERS, GLOBAL_NAMES, membersOfGlobal } from "./built-ins.js";
import { findDeclaration } from "./fields.js";
import { foreignMethod, foreignName } from "./other-languages.js";
import type { Use } from "./outline.js";
import { allOf, wholeWord } from "./source-text.js";
import { didYouMean, nearest } from "./spelling.js";
import { outlineOfModule, type OwnFile, type Workspace } from "./workspace.js";

/** Each look-up of a line reads the source map. */
const MOST_USES_LOCATED = 20;

export interface Site {
  file: OwnFile;
  location: Location;
  workspace: Workspace;
}

function useAt<Found extends Use>(uses: Found[], { file, location }: Site): Found | undefined {
  const some = uses.slice(0, MOST_USES_LOCATED);
  return some.find(({ node }) => file.locate(node)?.line === location.line);
}

function missingImport(name: string, { file, workspace }: Site): string | undefined {
  const modules = [...workspace.provided, ...workspace.files.map(({ module }) => module)];
  const from = modules.find((each) => each !== file.module && each.exportNames.includes(name));
  if (!from) return undefined;
  const word = wholeWord(name);
  if (new RegExp(`\\bimport type \\{[^}]*${word}|[{,]\\s*type ${word}`).test(file.lines.join(" ")))
    return `\`${name}\` is imported as a type only. Take the word \`type\` from its import.`;
  const specifier = specifierFor(withoutExtension(from.path), file.module.path);
  const line = `import { ${name} } from "${specifier.replace(/^\.\/(?=\.\.)/, "")}";`;
  return `\`${name}\` is not imported. Add it at the top of the file: \`${line}\``;
}

function isDeclaredIn({ uses, module }: OwnFile, name: string): boolean {
  const writtenAs = writtenNames(module.origin!.text);
  return uses
    .flatMap(({ node }) =>
      isFunction(node) ? node.params.flatMap(boundNames) : declaredNames(node),
    )
    .some((each) => writtenAs(each) === name);
}

export function adviseOnUnknownName(name: string, site: Site): string {
  const { file, workspace } = site;
  const named = file.uses.filter(({ node }) => node.type === "Identifier" && node.name === name);
  const use = useAt(named, site);
  const self = use?.self;
  if (self?.isClass && self.statics.has(name)) return didYouMean(`${self.name}.${name}`);
  const isMember =
    self && (self.fields.has(name) || self.methods.has(name) || findDeclaration(name, self, file));
  if (isMember && !use.isStatic)
    return `${didYouMean(`this.${name}`)} Fields and methods are always reached through \`this.\`.`;
  const known = missingImport(name, site);
  if (known) return known;
  if (isDeclaredIn(file, name))
    return `\`${name}\` is declared elsewhere in this file, and exists only inside that function or block. Declare it further out, or keep it in a field.`;
  const foreign = foreignName(name);
  if (foreign) return foreign;
  const holders = workspace.provided.flatMap((module) =>
    outlineOfModule(module).shapes.filter((shape) => module.exportNames.includes(shape.name)),
  );
  const holder = holders.find(({ statics }) => statics.has(name))?.name;
  if (holder) return didYouMean(`${holder}.${name}`);
  const isCalled = Object(use?.parent).callee === use?.node;
  if (membersOfGlobal("Math")!.includes(name) && isCalled) return didYouMean(`Math.${name}`);
  const locals = file.uses.flatMap(({ node, within }) =>
    node.type === "Identifier" && within === use?.within && file.text.includes(node.name)
      ? node.name
      : [],
  );
  const exported = workspace.provided.flatMap(({ exportNames }) => exportNames);
  const members = self ? [...self.fields, ...self.methods.keys()] : [];
  const plain = [...locals, ...file.topLevel, ...exported, ...GLOBAL_NAMES];
  const near = nearest(name, [...plain, ...members]);
  if (near) return didYouMean(plain.includes(near) ? near : `this.${near}`);
  return `Nothing named \`${name}\` is declared here. Check its spelling, or declare it with \`let\` or \`const\`. Text needs quotes.`;
}

/** For `receiver.name is not a function`. */
export function adviseOnCall(receiver: string, name: string, site: Site): string | undefined {
  const { file, workspace } = site;
  const notCalled = `\`${name}\` is a value, not a method: leave out the brackets after it.`;
  if (receiver === "this") {
    const self = useAt(
      file.members.filter((use) => use.name === name),
      site,
    )?.self;
    if (!self) return undefined;
    if (self.isClass && self.statics.has(name)) return didYouMean(`${self.name}.${name}(…)`);
    if (self.fields.has(name)) return `\`this.${name}\` is a field, and holds no function.`;
    if (file.topLevel.has(name))
      return `${didYouMean(`${name}(…)`)} It is no method, so it takes no \`this.\`.`;
    const near = nearest(name, self.methods.keys(), { orLonger: true });
    return near && didYouMean(`this.${near}`);
  }
  const absent = explainAbsentStatic(receiver, name, file, workspace);
  if (absent) return `${absent} ${absent.endsWith("?") ? "" : (foreignMethod(name) ?? "")}`.trim();
  if (shapeNamed(receiver, file, workspace) || membersOfGlobal(receiver)) return notCalled;
  const foreign = foreignMethod(name);
  if (foreign) return foreign;
  const ours = [
    ...allOf(/(?<![\w$.])([\w$]+)(?:<\w+>)?\([^\n]*\):/g, workspace.providedCode),
    ...workspace.provided.flatMap((module) =>
      outlineOfModule(module).shapes.flatMap(({ methods }) => [...methods.keys()]),
    ),
    ...workspace.files.flatMap(({ shapes }) =>
      shapes.flatMap(({ methods }) => [...methods.keys()]),
    ),
  ];
  if (ours.includes(name) || EVERYDAY_MEMBERS.includes(name))
    return `\`${receiver}\` has no method \`${name}\`. Print it with \`console.log\` to see what it holds.`;
  if (new RegExp(`${wholeWord(name)}\\??:`).test(workspace.providedCode)) return notCalled;
  const near =
    nearest(name, [...ours, ...EVERYDAY_MEMBERS]) ?? nearest(name, ours, { orLonger: true });
  return near && didYouMean(near);
}

/** Errors that always come of a slip in the language, each with its meaning in plain words. */
const SLIPS: [RegExp, string][] = [
  [/Assignment to constant variable/, "A `const` cannot be changed. Declare it with `let`."],
  [/Cannot access '(.+)' before initialization/, "`$1` is used above the line that declares it."],
  [/Class constructor (\S+) cannot be invoked without/, "Write `new $1(…)`."],
  [
    /Class extends value/,
    "Only a class can follow `extends`. For an interface, write `implements`.",
  ],
  [/Must call super constructor/, "Call `super(…)` first in the constructor."],
];

export function explainSlip(reason: string): string | undefined {
  for (const [pattern, advice] of SLIPS) {
    const found = pattern.exec(reason);
    if (found) return advice.replace("$1", () => found[1]!);
  }
  return undefined;
}

/** The engine names the property, and a beginner takes that to be what is missing. */
export function explainNothingThere(reason: string): string | undefined {
  const [, value, key] =
    /Cannot (?:read|set) properties of (undefined|null) \(\w+ '(.*)'\)/.exec(reason) ?? [];
  if (key === undefined) return undefined;
  const access =
    /^[a-z_$][\w$]*$/i.test(key) && !/^(undefined|NaN)$/.test(key) ? `.${key}` : `[${key}]`;
  const causes =
    value === "null"
      ? "Test for null first."
      : "Look for an index outside its array, or a value that was never set.";
  return `What stands before \`${access}\` on this line is ${value}. ${causes}`;
}
