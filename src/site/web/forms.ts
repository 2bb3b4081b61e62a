import { Refusal } from "../../marking/server/guards.js";
import { SITE_LIMITS } from "../limits.js";
import type { WebContext } from "./access.js";

/** Gives each field of a form by its name. One that is absent is empty. */
export type Fields = (name: string) => string;

export async function readForm({ req }: WebContext): Promise<Fields> {
  const form = new URLSearchParams(await req.text());
  return (name) => (form.get(name) ?? "").replaceAll("\r\n", "\n").trim();
}

/** The words of a request or an answer. */
export function messageIn(field: Fields): string {
  const [text, most] = [field("text"), SITE_LIMITS.messageCharacters];
  if (text === "") throw new Refusal(422, "Write a few words first.");
  if (text.length > most)
    throw new Refusal(413, `That is ${text.length} characters, and the limit is ${most}.`);
  return text;
}
