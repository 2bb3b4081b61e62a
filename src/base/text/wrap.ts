/** Breaks long lines between words. The rest of a line is indented, past any label such as "Hint:". */
export function wrapLines(text: string, width: number): string {
  return text
    .split("\n")
    .map((line) => {
      if (line.length <= width) return line;
      const start = /^ *([A-Z][a-z]{1,9}: +)?/.exec(line)![0];
      const margin = " ".repeat(start.length + (start.trim() ? 0 : 2));
      const rows = [start];
      for (const word of line.slice(start.length).match(/ *(?:`[^`]{1,50}`|\S)+/g) ?? []) {
        const row = rows.at(-1)!;
        if (row === start || row.length + word.length <= width) rows[rows.length - 1] += word;
        else rows.push(margin + word.trimStart());
      }
      return rows.join("\n");
    })
    .join("\n");
}
