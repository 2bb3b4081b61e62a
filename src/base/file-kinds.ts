// What a file of a whole project is, going by its name. Browsers load this too.

/** The extensions that an import may leave out, in the order in which they are tried. */
export const SCRIPT_EXTENSIONS = ".js .mjs .cjs .jsx .ts .mts .cts .tsx .vue .svelte".split(" ");

const MARKUP = /\.(html?|ejs|hbs|handlebars|njk|pug)$/i;
const STYLE = /\.(css|scss|sass|less)$/i;

export function isScriptFile(path: string): boolean {
  return SCRIPT_EXTENSIONS.includes(path.slice(path.lastIndexOf(".")).toLowerCase());
}

/** Whether a file is a page, or a template for one. */
export function isMarkupFile(path: string): boolean {
  return MARKUP.test(path);
}

export function isStyleFile(path: string): boolean {
  return STYLE.test(path);
}

/** Whether a file is code of any kind, as opposed to data, prose or media. */
export function isSourceFile(path: string): boolean {
  return isScriptFile(path) || isMarkupFile(path) || isStyleFile(path);
}

/** No student writes a longer file by hand. */
const LONGEST_OWN_CODE = 100_000;

/** Whether a file of code looks like a copy of a library, such as Bootstrap or jQuery. */
export function isLibrary(path: string, text: string): boolean {
  const hasBanner = /^(@charset [^\n;]*;\s*)?\/\*!/.test(text);
  return hasBanner || /\.min\.\w+$|(^|\/)vendors?\//i.test(path) || text.length > LONGEST_OWN_CODE;
}
