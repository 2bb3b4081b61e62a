import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { decodeFile, decodeText } from "../../../src/base/text/decode.js";

const FORMS = [
  ["utf-8", false],
  ["utf-8", true],
  ["utf-16le", true],
  ["utf-16be", true],
  ["windows-1252", false],
];

describe.each(FORMS)("%s, byte-order mark %s", (encoding, addBOM) => {
  const save = (text) => iconv.encode(text, encoding, { addBOM });

  it("keeps the one accented letter of a short file", () => {
    const letters = fc.constantFrom(..."ÅøéñüßŠœ€’§");
    const words = fc.constantFrom("", "sa", "Jo", " Berg", "\n");
    fc.assert(
      fc.property(words, letters, words, (before, letter, after) => {
        const text = `id,name\n1,${before}${letter}${after}`;
        expect(decodeText(save(text))).toBe(text);
      }),
      { seed: 1 },
    );
  });

  it("writes an edited file back as it came", () => {
    const file = decodeFile(save("name,mark\r\nÅsa,\r\n"));
    const expected = iconv.encode("name,mark\r\nÅsa,9\r\n", encoding.replace("be", "le"), {
      addBOM,
    });
    expect(file.encode(file.text.replace("Åsa,", "Åsa,9"))).toEqual(expected);
  });

  it("looks at all of a long file", () => {
    const text = `${"// filler\n".repeat(22_000)}"é"`;
    expect(decodeText(save(text))).toBe(text);
  });
});

it("reads UTF-8 that holds control characters and emoji", () => {
  for (const text of ["", 'const red = "\x1b[31m🐺";', 'const mark = "\x01";']) {
    expect(decodeText(Buffer.from(text))).toBe(text);
  }
});
