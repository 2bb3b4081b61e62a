// What the compiler changes in a test file, so that it can do what the student's code cannot:
// name the runner's globals, read a spy's record, and replace a built-in.
import type { AnyNode, Identifier } from "acorn";
import type { Scope } from "eslint-scope";
import { GLOBALS } from "../../../base/node/catalogue.js";
import { TEST_GLOBALS } from "../../../sandbox/guest/harness/protocol.js";
import { TOOLS, type Adaptation, type LinkOptions } from "../../../source/bundle/link.js";
import type { TextEdit } from "../../../source/bundle/modules.js";
import { nameOf, textOf } from "../../../source/bundle/syntax.js";
import { hoistMocks, isModuleCall } from "./hoisting.js";

/** See `toolsForTest` in src/sandbox/guest/harness/loading.ts. */
const TEST = `${TOOLS}.test`;
/** The members of a spy, as in build-harness.js. */
const CONTROL = /^(mock([A-Z]\w*)?|getMock\w+|withImplementation|whenCalledWith|_isMockFunction)$/;
const DEFINING = /^(Object|Reflect)\.(definePropert(y|ies)|assign|set|deleteProperty)$/;
/** The calls by which sinon and chai-spies replace a member, or put it back. */
const SPYING = /(^|\.)(stub|spy|spy\.on|sandbox\.on|spy\.restore)$|^(sinon|sandbox)\.replace$/;
const MODULE_NAMES = ["exports", "require", "module", "__filename", "__dirname", "arguments"];

type File = Parameters<NonNullable<LinkOptions["adapt"]>>[0];
type Call = Extract<AnyNode, { type: "CallExpression" }>;
type Member = Extract<AnyNode, { type: "MemberExpression" }>;

export function adaptTestFile(file: File, isModule: boolean): Adaptation {
  return new Editor(file, isModule).adapt();
}

class Editor {
  /** Nodes are visited from the inside out, so a later opener goes before an earlier one. */
  readonly #openers: TextEdit[] = [];
  readonly #edits: TextEdit[] = [];
  readonly #specifiers = new Map<string, number>();
  readonly #shorthands = new Set<number>();
  readonly #callees = new Set<AnyNode>();
  readonly #isStrict: boolean;

  constructor(
    private readonly file: File,
    isModule: boolean,
  ) {
    this.#isStrict = isModule || file.syntax.isModule || /^"use strict"/.test(file.javascript);
  }

  adapt(): Adaptation {
    const { syntax, scope, javascript } = this.file;
    syntax.visit((node, around) => this.#visit(node, around));
    const implicit = this.#leadGlobals(scope);
    const hoisted = hoistMocks(syntax, javascript);
    return {
      edits: [
        ...hoisted.openers,
        ...this.#edits.filter(({ start, end }) => start === end),
        ...this.#openers.reverse(),
        ...this.#edits.filter(({ start, end }) => start !== end),
        ...hoisted.closers,
      ],
      specifiers: this.#specifiers,
      isAsync: hoisted.isAsync,
      prologue: (statements) => [
        ...implicit.map((name) => `var ${name};`),
        ...hoisted.prologue(statements),
      ],
    };
  }

  #visit(node: AnyNode, around: readonly AnyNode[]): void {
    const parent = around.at(-2);
    switch (node.type) {
      case "MemberExpression":
        return this.#member(node, parent!, around);
      case "CallExpression": {
        this.#callees.add(node.callee);
        const [first] = node.arguments;
        if (!first || first.type === "SpreadElement") return;
        if (DEFINING.test(this.#text(node.callee))) return this.#wrap(first, "writable");
        if (SPYING.test(this.#text(node.callee))) return this.#spying(node, first);
        const specifier = textOf(first.type === "ImportExpression" ? first.source : first);
        if (specifier === undefined || !isModuleCall(node)) return;
        this.#specifiers.set(specifier, first.start);
        return this.#surround(first, `${TEST}.module(${JSON.stringify(specifier)}, () => `, ")");
      }
      case "Property":
        if (node.shorthand) this.#shorthands.add(node.start);
        return;
      case "ObjectExpression":
        if (node.properties.some(isMatcherMethod)) this.#wrap(node, "matcher");
        return;
      case "ClassBody": {
        const at = node.start + 1;
        if (node.body.some(isMatcherMethod))
          this.#edits.push({ start: at, end: at, text: `#matcher$ = ${TEST}.matcher(this);` });
        return;
      }
      case "ReturnStatement":
      case "AwaitExpression":
        return this.#awaited(node.argument);
      case "ArrowFunctionExpression":
        return this.#awaited(node.body);
    }
  }

  #spying({ callee, arguments: [, second] }: Call, owner: AnyNode): void {
    const name = second && textOf(second);
    if (name === undefined && !this.#text(callee).endsWith("restore")) return;
    this.#surround(owner, `${TEST}.openedFor((`, `), ${JSON.stringify(name)})`);
  }

  #member(node: Member, parent: AnyNode, around: readonly AnyNode[]): void {
    if (node.object.type === "Super" || node.property.type === "PrivateIdentifier") return;
    if (parent.type === "NewExpression" && parent.callee === node) return;
    const isWritten =
      (parent.type === "AssignmentExpression" && parent.left === node) ||
      (parent.type === "UnaryExpression" && parent.operator === "delete");
    if (isWritten) return this.#wrap(node.object, this.#isStrict ? "writable" : "leniently");
    const name = node.computed ? this.#text(node.property) : nameOf(node.property)!;
    const isControl = node.computed ? /dispose|^"mock/.test(name) : CONTROL.test(name);
    // `vi.mock` and `jest.mocked` are no spy's.
    if (name !== "should" && (!isControl || /^(vi|jest)$/.test(this.#text(node.object)))) return;
    // A call around part of an optional chain ends the chain, so what follows must be optional too.
    const isInChain =
      around.some(({ type }) => type === "ChainExpression") &&
      this.#text(node.object).includes("?.");
    const mark = isInChain && !node.optional ? (node.computed ? "?." : "?") : "";
    this.#surround(node.object, `${TEST}.${name === "should" ? name : "spy"}((`, `))${mark}`);
  }

  /** In `return code().then(check)`, a `then` of the student's own making could skip the check. */
  #awaited(expression: AnyNode | null | undefined): void {
    let start = expression;
    while (start?.type === "CallExpression" && start.callee.type === "MemberExpression") {
      if (
        !/^(then|catch|finally)$/.test(nameOf(start.callee) ?? "") ||
        start.callee.object.type === "Super"
      )
        break;
      start = start.callee.object;
    }
    if (start && start !== expression) this.#wrap(start, "promise");
  }

  /** Returns the names that the file assigns without declaring, which become its own variables. */
  #leadGlobals(scope: Scope): string[] {
    const implicit = new Set<string>();
    for (const reference of scope.through) {
      const node = reference.identifier as Identifier;
      const { name } = node;
      let owner: string;
      if (TEST_GLOBALS.includes(name)) owner = `${TEST}.globals`;
      else if (!reference.isWrite() || MODULE_NAMES.includes(name)) continue;
      else if (this.#isStrict || name in GLOBALS || name in globalThis)
        owner = `${TEST}.writable(globalThis)`;
      else {
        implicit.add(name);
        continue;
      }
      // A pattern with a default value is listed twice.
      if (this.#edits.at(-1)?.start === node.start && this.#edits.at(-1)?.end === node.end)
        continue;
      const value = this.#callees.has(node) ? `(0, ${owner}.${name})` : `${owner}.${name}`;
      const isShorthand = this.#shorthands.has(node.start);
      this.#edits.push({
        start: node.start,
        end: node.end,
        text: isShorthand ? `${name}: ${value}` : value,
      });
    }
    return [...implicit];
  }

  #text({ start, end }: AnyNode): string {
    return this.file.javascript.slice(start, end);
  }

  #wrap(node: AnyNode, tool: string): void {
    this.#surround(node, `${TEST}.${tool}((`, "))");
  }

  #surround({ start, end }: AnyNode, opener: string, closer: string): void {
    this.#openers.push({ start, end: start, text: opener });
    this.#edits.push({ start: end, end, text: closer });
  }
}

function isMatcherMethod(member: AnyNode): boolean {
  return "key" in member && nameOf(member.key) === "asymmetricMatch";
}
