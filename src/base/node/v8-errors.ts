/** The error messages of V8 and Node that Gradebox recognises. Each is spelt out here alone. */
export const V8_ERRORS = {
  stackOverflow: /Maximum call stack size/,
  bufferTooLarge: /^Array buffer allocation failed/,
  noSuchFile: /^ENOENT: /,
  notDefined: /ReferenceError: ([\w$]+) is not defined/,
  /** The same, where a matcher quotes the message without the error's name. */
  unknownName: /([\w$]+) is not defined/,
  /** The groups are the member's name, if a member was called, and what it should have been. */
  notCallable: /(?:\.([\w$]+))? is not a (function|constructor)/,
  /** The same with the whole expression that was called, in the first group. */
  notCallableAt: /TypeError: (.+) is not a (function|constructor)/,
  /** The groups are "undefined" or "null", and the key that was read or set. */
  noObject: /Cannot (?:read|set) properties of (undefined|null) \(\w+ '(.*)'\)/,
  frozenObject: /^Cannot (add|assign to read only|redefine|define|delete) property/,
  /** This one is esbuild's. */
  jsx: /JSX syntax/,
  constantAssigned: /Assignment to constant variable/,
  usedTooEarly: /Cannot access '(.+)' before initialization/,
  classWithoutNew: /Class constructor (\S+) cannot be invoked without/,
  builtInWithoutNew: /Constructor (\S+) requires 'new'/,
  extendsNoClass: /Class extends value/,
  superNotCalled: /Must call super constructor/,
  /** The messages that quote an expression of the running code. */
  quotesCode:
    / is not (a function|a constructor|iterable)|^Cannot (access|destructure)|^Class constructor/,
  /** The messages of errors that nobody throws on purpose. */
  accident:
    /^Cannot (read|set) properties of |^Cannot destructure |^Maximum call stack | is not (defined|a function|iterable)\b| before initialization$/,
};
