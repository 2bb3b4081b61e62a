import { render } from "preact";
import { readData } from "../../ui/mount.js";
import type { PageStart } from "../protocol.js";
import { App } from "./app.js";
import { onClick, onKey } from "./keys.js";
import { Page } from "./state/page.js";

const page = new Page(readData<PageStart>("data"));
let isDue = false;
page.redraw = () => {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    render(<App page={page} />, document.getElementById("page")!);
  });
};
addEventListener("keydown", (event) => onKey(page, event));
addEventListener("click", (event) => onClick(page, event), { capture: true });
page.redraw();
void page.session.start();
