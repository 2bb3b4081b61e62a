import { h, render, type FunctionComponent } from "preact";

/** What `jsonScript` put in the page under this id. */
export function readData<Data>(id: string): Data {
  return JSON.parse(document.getElementById(id)!.textContent) as Data;
}

/** Draws a page that `renderDataPage` wrote. */
export function mount<Data>(Page: FunctionComponent<{ data: Data }>): void {
  render(h(Page, { data: readData<Data>("data") }), document.getElementById("page")!);
}
