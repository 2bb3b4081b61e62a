import { isFolder } from "../tree.js";
import { readWrittenTime } from "../written-time.js";
import { contents, type Layout } from "./layout.js";

const NAME = /^((\d+)-\d+ - (.+?) - ((?:(?! - ).)*\d{4}.*?))(?: - (.+))?$/;

export const brightspace: Layout = {
  name: "brightspace",
  recognises: (item) => NAME.test(item.name),
  ownFiles: /^index\.html$/,
  claim: (items) =>
    items.flatMap((item) => {
      const [, prefix, id, name, written, file] = NAME.exec(item.name) ?? [];
      if (!id || !written) return [];
      const submittedAt = readWrittenTime(written.replace(/\.zip$/i, ""));
      return {
        id,
        name: name!,
        ids: [{ kind: "brightspace", value: id }],
        submittedAt,
        attempt: written,
        notes: submittedAt
          ? []
          : [
              `"${written}" could not be read as a time, so lateness and the order of attempts are unknown.`,
            ],
        feedback: { path: isFolder(item) ? `${item.name}/feedback` : `${prefix} - feedback` },
        from: item,
        items: contents(item, file ?? item.name),
      };
    }),
};
