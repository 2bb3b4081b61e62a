import { isFolder, type Item } from "../tree.js";
import { contents, type Claim, type Layout } from "./layout.js";

// The folder of the default team, for those who are in no group, has no number.
const NAME = /^((.*?)(?:_(\d+))?_assignsubmission_([a-z]+))(?:_(.*)|\.zip)?$/;

function claim(items: Item[]): Claim[] {
  const named = items.flatMap((item) => {
    const [, prefix, name = "", number, plugin, file] = NAME.exec(item.name) ?? [];
    return prefix ? [{ item, prefix, name, id: number ?? name, plugin, file }] : [];
  });
  // Under anonymous marking everybody has the same name: "Participant", in the site's language.
  const isAnonymous =
    named.every(({ name }) => name === named[0]!.name && !name.includes(" ")) &&
    named.some(({ id }) => id !== named[0]!.id);
  return named.map(({ item, prefix, name, id, plugin, file }) => {
    // Moodle passes over a file whose name starts with a dot.
    const path = isFolder(item)
      ? `${item.name}/feedback`
      : `${prefix.replace(/^[.~]/, "-")}_feedback`;
    return {
      id,
      name: isAnonymous || name === "Participant" ? `${name} ${id}` : name,
      ids: [{ kind: "moodle-folder", value: id }],
      isTyped: plugin === "onlinetext",
      feedback: { path },
      from: item,
      items: contents(item, file || item.name),
    };
  });
}

export const moodle: Layout = {
  name: "moodle",
  recognises: (item) => NAME.test(item.name),
  claim,
};
