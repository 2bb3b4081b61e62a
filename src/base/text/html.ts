/** Markup that is safe to put in a page as it stands. */
export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | false | null | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * A template whose values stay text unless they are `Html` already. It is not named `html`,
 * because Prettier would then reflow the templates and change what `<pre>` shows.
 */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, index) => part + render(values[index])).join(""));
}

/** Data for a page's script, which reads it with `JSON.parse(element.textContent)`. */
export function jsonScript(id: string, data: unknown): Html {
  const json = new Html(JSON.stringify(data).replaceAll("<", "\\u003c"));
  return markup`<script type="application/json" id="${id}">${json}</script>`;
}

export interface HtmlPage {
  title: string;
  body: Html;
  /** Our own style sheets and scripts, never a user's text. */
  styles: string[];
  scripts?: string[];
  /** Lets it run scripts from its own site, or from the disk if it was opened there. */
  loadsScripts?: boolean;
}

/** One file that works offline, and whose policy forbids it to load anything unless it asks. */
export function renderPage({ title, body, styles, scripts = [], loadsScripts }: HtmlPage): string {
  const sources = loadsScripts ? " 'self' file:" : "";
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'${sources}; img-src data:`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title>
<style>${new Html(styles.join("\n"))}</style>
</head>
<body>
${body}
${scripts.map((script) => markup`<script>${new Html(script)}</script>`)}
</body>
</html>
`.markup;
}
