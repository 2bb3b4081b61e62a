import { Fragment, h, type ComponentChild } from "preact";
import { renderToString } from "preact-render-to-string";
import { Html, renderPage } from "../base/text/html.js";
import { pageAsset } from "./data-page.js";

/** One offline file with no script. `styles` names the built sheets that follow ui.css. */
export function renderStaticPage(page: {
  title: string;
  body: ComponentChild;
  styles?: string[];
}): string {
  return renderPage({
    title: page.title,
    body: new Html(renderToString(h(Fragment, null, page.body))),
    styles: ["ui.css", ...(page.styles ?? [])].map(pageAsset),
  });
}
