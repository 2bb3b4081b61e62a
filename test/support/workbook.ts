import { zipOf } from "./downloads.js";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const relations = (targets) =>
  `<Relationships>${targets.map(([type, target], at) => `<Relationship Id="r${at}" Type="${RELATIONS}/${type}" Target="${target}"/>`).join("")}</Relationships>`;

/**
 * The files of a small .xlsx workbook. A sheet is `{ rows, state }`. A cell is text, a number, or
 * `{ value, type, format, formula }`, whose format is a pattern or a built-in one's number.
 */
export function workbookFiles(...sheets) {
  const formats = [0];
  function cell(given, place) {
    if (typeof given === "string")
      return `<c r="${place}" t="inlineStr"><is><t>${given}</t></is></c>`;
    const {
      value,
      type = "n",
      format = 0,
      formula = "",
    } = given === Object(given) ? given : { value: given };
    if (!formats.includes(format)) formats.push(format);
    const content = formula + (value === undefined ? "" : `<v>${value}</v>`);
    return `<c r="${place}" t="${type}" s="${formats.indexOf(format)}">${content}</c>`;
  }
  const parts = sheets.map(({ rows }, index) => {
    const lines = rows.map((cells, at) => {
      const own = cells.map((value, column) => cell(value, `${"ABCDEFGH"[column]}${at + 1}`));
      return `<row r="${at + 1}">${own.join("")}</row>`;
    });
    const text = `<worksheet xmlns="${MAIN}"><sheetData>${lines.join("")}</sheetData></worksheet>`;
    return [`xl/worksheets/sheet${index}.xml`, text];
  });
  const listed = sheets.map(
    ({ state = "visible" }, at) =>
      `<sheet name="S${at}" sheetId="${at + 1}" state="${state}" r:id="r${at}"/>`,
  );
  const idOf = (format, at) => (typeof format === "number" ? format : 164 + at);
  const patterns = formats.map((format, at) =>
    typeof format === "number" ? "" : `<numFmt numFmtId="${164 + at}" formatCode='${format}'/>`,
  );
  const styles = formats.map((format, at) => `<xf numFmtId="${idOf(format, at)}"/>`);
  return {
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations([
      ...parts.map(([path]) => ["worksheet", path.slice("xl/".length)]),
      ["styles", "styles.xml"],
    ]),
    "xl/styles.xml": `<styleSheet xmlns="${MAIN}"><numFmts>${patterns.join("")}</numFmts><cellXfs>${styles.join("")}</cellXfs></styleSheet>`,
    ...Object.fromEntries(parts),
  };
}

/** A workbook with one sheet of these rows. */
export function workbookOf(rows) {
  return zipOf(workbookFiles({ rows }));
}
