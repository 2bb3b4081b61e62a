// The names that JavaScript itself has, as the process that grades knows them.

const HOLDERS: Record<string, object> = {
  Math,
  Number,
  String,
  Array,
  Object,
  JSON,
  Date,
  console,
};
const PROTOTYPES = [
  Array,
  String,
  Number,
  Map,
  Set,
  Object,
  Function,
  RegExp,
  Error,
  Date,
  Promise,
];

export const GLOBAL_NAMES = [
  ...Object.keys(HOLDERS),
  ..."Map Set Error Boolean Infinity NaN parseInt parseFloat undefined null true false this".split(
    " ",
  ),
];

/** Everything that some built-in value has. */
export const BUILT_IN_MEMBERS = new Set(
  [...Object.values(HOLDERS), ...PROTOTYPES.map(({ prototype }) => prototype)].flatMap((each) =>
    Object.getOwnPropertyNames(each),
  ),
);

/** Those of arrays, strings, maps and sets, which are what a beginner misspells. */
export const EVERYDAY_MEMBERS = PROTOTYPES.slice(0, 5)
  .flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype))
  .filter((name) => !/^(anchor|big|blink|bold|fixed|link|small|strike|sub|sup)$/.test(name));

export function membersOfGlobal(name: string): string[] | undefined {
  return Object.hasOwn(HOLDERS, name) ? Object.getOwnPropertyNames(HOLDERS[name]) : undefined;
}
