import { UserError } from "../../base/errors.js";
import { readTermFile } from "../../gradebook/term/file.js";
import { Directory, soleOf, whyNotFound } from "../../intake/people/directory.js";
import { originOf } from "../../site/address.js";
import { keepLinks, readLinks, secretOf } from "../../site/course/links.js";
import { readMembers, type Member } from "../../site/course/members.js";
import { linkTo } from "../../site/protocol.js";

export interface LinksOptions {
  url?: string;
  renew?: string;
}

type Linked = Pick<Member, "id" | "name" | "role"> & { link: string };

export async function listLinks(
  file: string,
  { url, renew }: LinksOptions,
): Promise<{ people: Linked[]; renewed?: string }> {
  const members = await readMembers(readTermFile(file));
  const origin = url === undefined ? readLinks(file)?.url : originOf(url);
  if (origin === undefined)
    throw new UserError("The site has not been served yet, so give its address with --url.");
  const renewed = renew === undefined ? undefined : idOf(renew, members);
  const links = await keepLinks(file, (old) =>
    renewed === undefined ? old : { ...old, renewed: [...old.renewed, renewed] },
  );
  const people = members.map((member) => {
    const { id, name, role } = member;
    return { id, name, role, link: linkTo(origin, secretOf(links, member)) };
  });
  return { people, renewed };
}

function idOf(text: string, members: readonly Member[]): string {
  const found = new Directory(members).lookUp(text, text);
  const member = soleOf(found);
  if (member) return member.id;
  throw new UserError(`No link was renewed: ${whyNotFound(text, found)}.`);
}
