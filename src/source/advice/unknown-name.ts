// Advice for "x is not defined". Each finder is tried in turn, the surest first.
import { writtenNames } from "../bundle/renamed.js";
import { boundNames, declaredNames, isFunction, nameOf } from "../bundle/syntax.js";
import { GLOBAL_NAMES, membersOfGlobal } from "./built-ins.js";
import { findDeclaration } from "./fields.js";
import { foreignName } from "./other-languages.js";
import type { Use } from "./outline.js";
import { explainOthersMethod, useAt, type Site } from "./site.js";
import { wholeWord } from "./source-text.js";
import { didYouMean, nearest } from "./spelling.js";
import { importPath, outlineOfModule } from "./workspace.js";

type NameAdviser = (name: string, site: Site, use: Use | undefined) => string | undefined;

/** `this.size = size` or a field `size = size`, where `this.size` for the second would not help. */
const ownFirstValue: NameAdviser = (name, _, use) => {
  const parent = use?.within === "" ? use.parent : undefined;
  const target =
    parent?.type === "AssignmentExpression" && parent.left.type === "MemberExpression"
      ? parent.left
      : parent?.type === "PropertyDefinition" && parent.key;
  if (!target || nameOf(target) !== name || !use?.self?.isClass) return undefined;
  return `No \`${name}\` is passed in here. Write \`constructor(${name}: …)\`, and set the field inside it.`;
};

const ownMember: NameAdviser = (name, { file }, use) => {
  const self = use?.self;
  if (!self) return undefined;
  if (self.isClass && self.statics.has(name)) return didYouMean(`${self.name}.${name}`);
  const isMember =
    self.fields.has(name) || self.methods.has(name) || findDeclaration(name, self, file);
  if (!isMember || use.isStatic) return undefined;
  return `${didYouMean(`this.${name}`)} Fields and methods are always reached through \`this\`.`;
};

/** `extends Shape` or `Shape.area()`, for an interface. An import would not mend these. */
const interfaceAsClass: NameAdviser = (name, site, use) => {
  const type = site.workspace.providedTypes.find((each) => each.name === name);
  const parent = type && use?.parent;
  if (parent?.type.startsWith("Class"))
    return `\`${name}\` is an interface, not a class. Write \`implements\` in place of \`extends\`.`;
  const method = parent?.type === "MemberExpression" ? nameOf(parent) : undefined;
  return method && type!.methods.includes(method) ? explainOthersMethod(method, site) : undefined;
};

const missingImport: NameAdviser = (name, { file, workspace }) => {
  const from = workspace.importable.find(
    (each) => each !== file.module && each.exportNames.includes(name),
  );
  if (!from) return undefined;
  const word = wholeWord(name);
  if (new RegExp(`\\bimport type \\{[^}]*${word}|[{,]\\s*type ${word}`).test(file.lines.join(" ")))
    return `\`${name}\` is imported as a type only. Take the word \`type\` from its import.`;
  const line = `import { ${name} } from "${importPath(from, file)}";`;
  return `\`${name}\` is not imported. Add it at the top of the file: \`${line}\``;
};

const droppedParameter: NameAdviser = (name, { workspace }, use) => {
  if (!use?.within) return undefined;
  const heading = new RegExp(`${wholeWord(use.within)}(<\\w+>)?\\([^)]*${wholeWord(name)}:`);
  if (!heading.test(workspace.starterCode)) return undefined;
  return `In the starter, \`${name}\` is a parameter of \`${use.within}\`. Yours has none of that name.`;
};

const otherBlock: NameAdviser = (name, { file }) => {
  const writtenAs = writtenNames(file.text);
  const declared = file.uses.flatMap(({ node }) =>
    isFunction(node) ? node.params.flatMap(boundNames) : declaredNames(node),
  );
  if (!declared.some((each) => writtenAs(each) === name)) return undefined;
  const ended = file.lines.findIndex(
    (code) => code.includes(`for (let ${name} `) && /\);\s*\{$/.test(code),
  );
  if (ended >= 0) return `The \`;\` before the \`{\` on line ${ended + 1} ends the loop there.`;
  return `\`${name}\` is declared elsewhere in this file, and exists only inside that function or block. Declare it further out, or pass it on.`;
};

/** `Direction.NORTH`, `YELLOW` or `UP`, where the provided module writes the value in another way. */
const providedValue: NameAdviser = (name, { workspace }, use) => {
  const { provided, providedText, providedCode } = workspace;
  const parent = use?.parent;
  const isHolder = parent?.type === "MemberExpression" && parent.object === use?.node;
  const value = (isHolder && nameOf(parent)) || name;
  if (isHolder && provided.some(({ exportNames }) => exportNames.includes(value)))
    return `${didYouMean(value)} It needs nothing before it.`;
  if (new RegExp(`[=|:] "${wholeWord(value)}"`).test(providedText))
    return `${didYouMean(`"${value}"`)} It is text, and needs quotes.`;
  if (new RegExp(`\\b(interface|type) ${wholeWord(name)}`).test(providedCode)) {
    const cure = parent?.type.startsWith("Class")
      ? "Write `implements` before it."
      : "Write such a value out, as with `{ … }`.";
    return `\`${name}\` is only a type, and is gone when the code runs. ${cure}`;
  }
  const holder = provided
    .flatMap((module) =>
      outlineOfModule(module).shapes.filter((shape) => module.exportNames.includes(shape.name)),
    )
    .find(({ statics }) => statics.has(name));
  return holder && didYouMean(`${holder.name}.${name}`);
};

const othersFunction: NameAdviser = (name, site, use) => {
  if (use?.parent?.type !== "CallExpression" || use.parent.callee !== use.node) return undefined;
  return membersOfGlobal("Math")!.includes(name)
    ? didYouMean(`Math.${name}`)
    : explainOthersMethod(name, site);
};

const misspelling: NameAdviser = (name, { file, workspace }, use) => {
  const writtenAs = writtenNames(file.text);
  const locals = file.uses.flatMap(({ node, within }) =>
    node.type === "Identifier" && within === use?.within ? writtenAs(node.name) : [],
  );
  const exported = workspace.provided.flatMap(({ exportNames }) => exportNames);
  const members = use?.self ? [...use.self.fields, ...use.self.methods.keys()] : [];
  const plain = [...locals, ...file.topLevel, ...exported, ...GLOBAL_NAMES];
  const near = nearest(name, [...plain, ...members]);
  return near && didYouMean(plain.includes(near) ? near : `this.${near}`);
};

const FINDERS = [
  ownFirstValue,
  ownMember,
  interfaceAsClass,
  missingImport,
  droppedParameter,
  otherBlock,
  providedValue,
  foreignName,
  othersFunction,
  misspelling,
];

export function adviseOnUnknownName(name: string, site: Site): string {
  const named = site.file.uses.filter(
    ({ node }) => node.type === "Identifier" && node.name === name,
  );
  const use = useAt(named, site);
  for (const find of FINDERS) {
    const advice = find(name, site, use);
    if (advice) return advice;
  }
  return `Nothing named \`${name}\` is declared here. Check its spelling, or declare it with \`let\` or \`const\`. Text needs quotes.`;
}
