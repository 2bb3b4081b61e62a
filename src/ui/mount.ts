import { h, render, type FunctionComponent } from "preact";
import { NEW_DATA } from "./new-data.js";

/** What `jsonScript` put in the page under this id. */
export function readData<Data>(id: string): Data {
  return JSON.parse(document.getElementById(id)!.textContent) as Data;
}

/** Draws a page that `renderDataPage` wrote, and again whenever its data is replaced. */
export function mount<Data>(Page: FunctionComponent<{ data: Data }>): void {
  const draw = (): void =>
    render(h(Page, { data: readData<Data>("data") }), document.getElementById("page")!);
  draw();
  addEventListener(NEW_DATA, draw);
}
