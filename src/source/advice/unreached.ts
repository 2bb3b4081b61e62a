// Methods that are written, and yet never run.
import type { AnyNode } from "acorn";
import { nameOf } from "../bundle/syntax.js";
import { useAt, type Site } from "./site.js";
import { placeOf, type Advice } from "./types.js";
import type { OwnFile } from "./workspace.js";

/** The methods of a class's objects that have this name, in reading order. */
function methodsNamed(name: string, owner: AnyNode | undefined): AnyNode[] {
  const body: AnyNode[] = Object(owner).body?.body ?? [];
  return body.filter(
    (member) =>
      member.type === "MethodDefinition" &&
      member.kind === "method" &&
      !member.static &&
      nameOf(member.key) === name,
  );
}

/** For a `throw` that is still as the starter had it, although the student has written more. */
export function adviseOnLeftoverThrow(site: Site): string | undefined {
  const { file, location, workspace } = site;
  if (!Object.values(workspace.starter).some((text) => text.includes(location.source)))
    return undefined;
  const use = useAt(
    file.uses.filter(({ node }) => node.type === "ThrowStatement"),
    site,
  );
  if (use?.parent?.type !== "BlockStatement") return undefined;
  if (use.parent.body.at(-1) !== use.node)
    return "This `throw` is left from the starter, and nothing below it runs. Delete it.";
  const [first, second] = methodsNamed(use.within, use.self?.node);
  return (
    second &&
    `\`${use.within}\` is written twice, and only the last one counts. Delete this one, and keep that at ${placeOf(file.locate(first!))}.`
  );
}

/** A method that a field of the same name hides. */
export function hiddenMethod(name: string, files: OwnFile[]): Advice | undefined {
  for (const file of files) {
    const shape = file.shapes.find(({ methods, fields }) => methods.has(name) && fields.has(name));
    if (!shape) continue;
    const text = `\`${shape.name}\` has both a field and a method named \`${name}\`, and the field hides the method. Give the field another name.`;
    return { text, location: file.locate(shape.methods.get(name)!), isCause: true };
  }
  return undefined;
}
