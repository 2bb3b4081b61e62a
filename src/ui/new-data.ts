/** The window's event which says that a page's `jsonScript`s have been replaced. */
export const NEW_DATA = "gradebox-new-data";
