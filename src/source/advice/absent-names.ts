// Names that are read but exist nowhere. JavaScript gives undefined for them, and says nothing.
import { posix } from "node:path";
import { captures } from "../../base/text/captures.js";
import { nameOf, textOf } from "../bundle/syntax.js";
import { BUILT_IN_MEMBERS, membersOfGlobal } from "./built-ins.js";
import { isWritten, type MemberUse, type ClassOrObject } from "./outline.js";
import { wholeWord, wordsIn } from "./source-text.js";
import { didYouMean, nearest } from "./spelling.js";
import { saidOf, suspectsAmong, type Suspect } from "./suspects.js";
import { outlineOfModule, type OwnFile, type Workspace } from "./workspace.js";

const MOST_LISTED = 16;
/** Each unknown name is compared with every known one, which takes time. */
const MOST_UNKNOWN_NAMES = 30;

function choices(name: string, names: string[], prefix = ""): string {
  const near = nearest(name, names, { orLonger: true });
  if (near) return ` ${didYouMean(prefix + near)}`;
  return names.length > 0 && names.length <= MOST_LISTED ? ` It has ${names.join(", ")}.` : "";
}

export function absentImports(file: OwnFile, workspace: Workspace): Suspect[] {
  return file.uses.flatMap(({ node }) => {
    if (node.type !== "ImportDeclaration") return [];
    const target = workspace.imported(file, textOf(node.source)!);
    if (!target?.isModule || target.code.includes(".exportAll(")) return [];
    const from = posix.basename(target.path);
    return node.specifiers.flatMap((specifier) => {
      const { type, local } = specifier;
      const name = type === "ImportSpecifier" ? nameOf(specifier.imported)! : "default";
      if (type === "ImportNamespaceSpecifier" || target.exportNames.includes(name)) return [];
      const source = target.origin?.text ?? workspace.providedCode;
      const says =
        name === "default"
          ? `imports \`${local.name}\` without braces, but ${from} has no default export. Names go in braces: \`import { … }\`.`
          : new RegExp(`\\b(interface|type) ${wholeWord(name)}`).test(source)
            ? `imports \`${name}\`, which is only a type, and cannot be used as a value.`
            : `imports \`${name}\`, which ${from} does not export.${choices(name, target.exportNames)}`;
      const within = [...file.mentions].filter(([, names]) => names.has(local.name));
      return {
        within: within.map(([each]) => each),
        describe: () => saidOf(file, specifier, says),
      };
    });
  });
}

/** The class or object behind a name such as `Color`, if all its members are known. */
export function shapeNamed(
  name: string,
  file: OwnFile,
  workspace: Workspace,
): ClassOrObject | undefined {
  if (!/^[A-Z]/.test(name) || !file.topLevel.has(name)) return undefined;
  const imported = Object.keys(file.module.links)
    .flatMap((specifier) => workspace.imported(file, specifier) ?? [])
    .filter(({ exportNames }) => exportNames.includes(name))
    .flatMap((module) => outlineOfModule(module).shapes);
  const shape = [...file.shapes, ...imported].find((each) => each.name === name);
  return shape && !shape.isOpen && (shape.isClass || shape.statics.size > 0) ? shape : undefined;
}

/** For `Color.PURPLE` and `Math.Pi`. */
export function explainAbsentStatic(
  owner: string,
  name: string,
  file: OwnFile,
  workspace: Workspace,
): string | undefined {
  const shape = shapeNamed(owner, file, workspace);
  const names = shape
    ? [...shape.statics]
    : file.topLevel.has(owner)
      ? undefined
      : membersOfGlobal(owner);
  if (!names || names.includes(name) || name in Function || name === "prototype") return undefined;
  const shown = names.filter((each) => each !== "name");
  if (
    shape?.isClass &&
    (shape.methods.has(name) || shape.fields.has(name)) &&
    !nearest(name, shown)
  )
    return `\`${name}\` belongs to each object, not to the class \`${owner}\`: use it on \`this\`, or on another object.`;
  return `\`${owner}\` has no \`${name}\`.${choices(name, shown, `${owner}.`)}`;
}

export function absentMembers(file: OwnFile, workspace: Workspace): Suspect[] {
  const { constants, files, allCode, starter } = workspace;
  const written = new Set(
    files.flatMap(({ members }) => members.filter(isWritten).map(({ name }) => name)),
  );
  const fields = captures(/(?<![\w$.])([A-Za-z_$][\w$]*)\??:/g, allCode);
  // A word that stands anywhere but after a dot may be the name of a field.
  const known = new Set([
    ...files.flatMap(({ text }) => captures(/(?<![\w$.])([A-Za-z_$][\w$]*)/g, text)),
    ...Object.values(starter).flatMap(wordsIn),
  ]);
  const isOwnKey = (name: string): boolean =>
    files.some(({ uses }) =>
      uses.some(({ node }) => node.type === "Property" && nameOf(node.key) === name),
    );
  let unknown = 0;
  const explain = ({ node, name, parent }: MemberUse): string | undefined => {
    const { object } = node;
    if (written.has(name) || object.type === "ThisExpression" || Object(parent).callee === node)
      return undefined;
    const absent =
      object.type === "Identifier" && explainAbsentStatic(object.name, name, file, workspace);
    if (absent) return `reads \`${nameOf(object)}.${name}\`, but ${absent}`;
    if (
      constants.includes(name) &&
      object.type === "Identifier" &&
      !file.topLevel.has(object.name) &&
      !isOwnKey(name)
    )
      return `reads \`${object.name}.${name}\`. ${didYouMean(name)} It needs nothing before it.`;
    if (known.has(name) || BUILT_IN_MEMBERS.has(name) || ++unknown > MOST_UNKNOWN_NAMES)
      return undefined;
    const near = nearest(name, ["length", ...fields, ...written], { orLonger: true });
    return near && `reads \`.${name}\`, a name that nothing declares. ${didYouMean(`.${near}`)}`;
  };
  return suspectsAmong(file, file.members, explain);
}
