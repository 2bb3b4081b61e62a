import { isFolder } from "../tree.js";
import { contents, type Layout } from "./layout.js";

const NAME = /^((.*?)_(\d+)_assignsubmission_[a-z]+)(?:_(.*)|(\.zip))?$/;

export const moodle: Layout = {
  name: "moodle",
  recognises: (item) => NAME.test(item.name),
  claim: (items) =>
    items.flatMap((item) => {
      const [, prefix, name, id, file] = NAME.exec(item.name) ?? [];
      if (!id) return [];
      return {
        id,
        name: name === "Participant" ? `Participant ${id}` : name!,
        feedbackName: isFolder(item) ? `${item.name}/feedback` : `${prefix}_feedback`,
        from: item,
        items: contents(item, file || item.name),
      };
    }),
};
