import { inTwoGroups, type CourseGroup } from "../../intake/people/groups.js";
import type { Setting } from "./setting.js";

const WANTED = 'a list of students, such as "[jdoe, sroe]"';

/** A list of groups, or groups by name, or a list of groups by name. */
export function readGroups(setting: Setting): CourseGroup[] {
  const items = setting.isMap ? [setting] : setting.items("a group", WANTED);
  const groups = items.flatMap((item) =>
    item.isMap ? item.entries().map((entry) => readGroup(entry, entry.name)) : readGroup(item),
  );
  // "groups: [jdoe, sroe]" would otherwise be two groups of one, and do nothing.
  if (items.length > 0 && items.every((item) => !item.isMap && !item.isList)) {
    if (groups.every(({ members }) => members.length < 2)) {
      setting.fail('groups needs a list for each group, on a line like "  - [jdoe, sroe]".');
    }
  }
  const places = new Map<string, string>();
  for (const { text, place } of groups.flatMap(({ members }) => members)) {
    const earlier = places.get(text.toLowerCase());
    if (earlier) throw inTwoGroups(text, place, earlier);
    places.set(text.toLowerCase(), place);
  }
  return groups;
}

function readGroup(setting: Setting, name?: string): CourseGroup {
  const members = setting.items("a member", WANTED).map((member) => ({
    text: member.text("a student's id or name"),
    place: member.place,
  }));
  return members.length > 0 ? { name, members } : setting.reject(WANTED);
}
