// Advice for "x.y is not a function".
import { explainAbsentStatic, shapeNamed } from "./absent-names.js";
import { EVERYDAY_MEMBERS, membersOfGlobal } from "./built-ins.js";
import { foreignMethod } from "./other-languages.js";
import { typeOfVariable, type ProvidedType } from "./provided-types.js";
import { explainOthersMethod, useAt, type Site } from "./site.js";
import { didYouMean, nearest } from "./spelling.js";
import { outlineOfModule } from "./workspace.js";

function notAMethod(name: string): string {
  return `\`${name}\` is a value, not a method: leave out the brackets after it.`;
}

/** For `size()` and `getSize()`, where `size` is a field. */
function fieldBehind(name: string, fields: string[]): string | undefined {
  if (fields.includes(name)) return notAMethod(name);
  const field = fields.find((each) => `get${each}`.toLowerCase() === name.toLowerCase());
  return field && `${didYouMean(`.${field}`)} It takes no brackets.`;
}

function onThis(name: string, site: Site): string | undefined {
  const { file } = site;
  const self = useAt(
    file.members.filter((use) => use.name === name),
    site,
  )?.self;
  if (!self) return undefined;
  if (self.isClass && self.statics.has(name)) return didYouMean(`${self.name}.${name}(…)`);
  if (self.fields.has(name)) return `\`this.${name}\` is a field, and holds no function.`;
  if (file.topLevel.has(name))
    return `${didYouMean(`${name}(…)`)} It is no method, so it takes no \`this\`.`;
  if (self.methods.has(name)) return undefined;
  const near = nearest(name, self.methods.keys(), { orLonger: true });
  if (near) return didYouMean(`this.${near}`);
  return explainOthersMethod(name, site) ?? `\`${self.name}\` has no method named \`${name}\`.`;
}

function onProvidedType(name: string, { name: type, methods, fields }: ProvidedType): string {
  const near = nearest(name, methods, { orLonger: true });
  const all = [...fields, ...methods.map((method) => `${method}()`)].join(", ");
  return (
    fieldBehind(name, fields) ??
    (near ? didYouMean(near) : `\`${type}\` has no \`${name}\`. It has ${all}.`)
  );
}

export function adviseOnCall(receiver: string, name: string, site: Site): string | undefined {
  const { file, workspace } = site;
  if (receiver === "this") return onThis(name, site);
  const absent = explainAbsentStatic(receiver, name, file, workspace);
  if (absent) return `${absent} ${absent.endsWith("?") ? "" : (foreignMethod(name) ?? "")}`.trim();
  if (shapeNamed(receiver, file, workspace) || membersOfGlobal(receiver)) return notAMethod(name);

  const { providedTypes, provided, files, starterCode } = workspace;
  const type = typeOfVariable(receiver, `${file.lines.join("\n")}\n${starterCode}`, providedTypes);
  if (type && !type.methods.includes(name)) return onProvidedType(name, type);
  const foreign = foreignMethod(name);
  if (foreign) return foreign;
  const shapes = [...provided.map(outlineOfModule), ...files].flatMap(({ shapes }) => shapes);
  const methods = [
    ...providedTypes.flatMap((each) => each.methods),
    ...shapes.flatMap((each) => [...each.methods.keys()]),
  ];
  if (methods.includes(name) || EVERYDAY_MEMBERS.includes(name))
    return `\`${receiver}\` has no method \`${name}\`. Print it with \`console.log\` to see what it holds.`;
  const near =
    nearest(name, [...methods, ...EVERYDAY_MEMBERS]) ?? nearest(name, methods, { orLonger: true });
  const fields = [...providedTypes, ...shapes].flatMap((each) => [...each.fields]);
  return fieldBehind(name, fields) ?? (near && didYouMean(near));
}
