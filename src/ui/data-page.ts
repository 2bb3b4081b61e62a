import { readAsset } from "../base/installation.js";
import { jsonScript, markup, renderPage, type Html } from "../base/text/html.js";

const assets = new Map<string, string>();

/** `readAsset`, read once for a whole class's pages. */
export function pageAsset(name: string): string {
  if (!assets.has(name)) assets.set(name, readAsset(name));
  return assets.get(name)!;
}

export interface DataPage {
  title: string;
  /** What the script's `mount` is given. */
  data: unknown;
  /** The built script, such as "class-page.js". */
  script: string;
  /** The built sheets that follow ui.css. */
  styles?: string[];
  /** More `jsonScript`s, for the script to parse only when it needs them. */
  extra?: Html;
  /** The text of a script that runs first. */
  prelude?: string;
  loadsScripts?: boolean;
}

/** One offline file of data, which its script draws. Writing it loads no component. */
export function renderDataPage(page: DataPage): string {
  const { title, data, script, styles = [], extra, prelude, loadsScripts } = page;
  return renderPage({
    title,
    body: markup`<noscript><p class="notice">This page needs JavaScript. Save it, and open it in a browser.</p></noscript>
<div id="page"></div>${jsonScript("data", data)}${extra}`,
    styles: ["ui.css", ...styles].map(pageAsset),
    scripts: [...(prelude ? [prelude] : []), pageAsset(script)],
    loadsScripts,
  });
}
