// Finds the variables that decide a loop's course: which branches it takes, and whether it throws.
// If those come back to earlier values while nothing opaque runs, the loop never ends. Every other
// variable, such as a running total, meets only operations that cannot fail on plain data.
import type {
  AnyNode,
  AssignmentExpression,
  CallExpression,
  Identifier,
  MemberExpression,
} from "acorn";
import type { Variable } from "eslint-scope";
import * as calls from "./loop-calls.js";
import { isFunction, nameOf } from "./syntax.js";

export type Loop = Extract<AnyNode, { type: `${"While" | "DoWhile" | "For"}Statement` }>;

/** A variable, a global or a field of `this`. */
export interface Place {
  kind: "variable" | "global" | "field";
  name: string;
  /** It is made afresh within each turn. */
  isLocal: boolean;
  isConstant: boolean;
  decides: boolean;
  /** How the loop assigns it: 1 or -1 for a fixed step up or down, and 0 for any other way. */
  steps: Set<number>;
  /** The loop adds to the object in it, or sets that object's members. */
  isFilled: boolean;
}

export interface FileFacts {
  variableOf(use: Identifier): Variable | undefined;
  /** Whether linking has put other code in the place of this name. */
  isReplaced(name: string): boolean;
  /** The fields such as `#items` that no getter or method of the file shares a name with. */
  privateFields: Set<string>;
  /** Counts down as nodes are visited, so that no file makes the compiler slow. */
  visitsLeft: number;
}

/** Thrown at code whose effects cannot be known. */
const OPAQUE = Symbol("opaque");

/** 1 or -1 for `n += 2` or `n = n - 1`, and 0 for any other assignment. */
function stepOf({ left, operator, right }: AssignmentExpression): number {
  const isOfItself =
    operator === "=" &&
    right.type === "BinaryExpression" &&
    left.type === "Identifier" &&
    right.left.type === "Identifier" &&
    right.left.name === left.name;
  const [sign, size] = isOfItself ? [right.operator, right.right] : [operator.slice(0, -1), right];
  const isFixed = /^[+-]$/.test(sign) && size.type === "Literal" && typeof size.value === "number";
  return isFixed ? Number(`${sign}1`) : 0;
}

export class LoopSlice {
  /** The statements that run such code. A turn that meets one proves nothing. */
  readonly opaque = new Set<AnyNode>();
  readonly used = new Set<Place>();
  /** The globals and methods that the loop calls, which must be the built-in ones. */
  readonly called = new Set<string>();
  readonly printers = new Set<string>();
  /** What the loop's condition reads, and what the conditions around its `break` and `return` read. */
  readonly inTest = new Set<Place>();
  readonly inExits = new Set<Place>();
  /** Those whose members are read. */
  readonly containers = new Set<Place>();
  /** A counter that moves away from its bound. With `!==`, that holds only once it has `passed` the bound. */
  runaway: { counter: Place; step: number; passed?: Place | number } | undefined;
  changesObjects = false;
  readonly #places = new Map<Variable | string, Place>();
  readonly #helpers = new Set<AnyNode>();
  #functions: AnyNode[] = [];
  #guards: Set<Place>[] = [];
  #reading: Set<Place> | undefined;

  private constructor(
    private readonly loop: Loop,
    private readonly file: FileFacts,
  ) {}

  /** Undefined if every turn runs something opaque in the loop's own head. */
  static of(loop: Loop, file: FileFacts): LoopSlice | undefined {
    const slice = new LoopSlice(loop, file);
    try {
      // The body comes first, as the condition is read in the light of how its counter moves.
      slice.#walkBody();
      for (let before = ""; before !== (before = slice.#summary());) slice.#walkTurn();
      return file.visitsLeft > 0 ? slice : undefined;
    } catch (error) {
      if (error !== OPAQUE) throw error;
    }
  }

  /** A walk may learn of more places that decide, and must then be made again. */
  #summary(): string {
    const places = [...this.#places.values()];
    return `${this.opaque.size} ${places.map(({ decides, steps }) => `${decides} ${steps.size}`)}`;
  }

  #walkTurn(): void {
    const { loop } = this;
    for (const each of [this.used, this.called, this.printers, this.#helpers]) each.clear();
    this.runaway = undefined;
    this.#reading = this.inTest;
    if (loop.test) this.#condition(loop.test);
    this.#reading = undefined;
    this.#walkBody();
  }

  #walkBody(): void {
    if (this.loop.type === "ForStatement") this.#value(this.loop.update, false);
    this.#statement(this.loop.body);
  }

  #condition(test: AnyNode): void {
    if (test.type === "LogicalExpression" && test.operator === "&&")
      return [test.left, test.right].forEach((side) => this.#condition(side));
    if (
      test.type === "BinaryExpression" &&
      /^([<>]=?|!==?)$/.test(test.operator) &&
      !this.runaway
    ) {
      const { left, right, operator } = test;
      const away = operator[0] === ">" ? 1 : -1;
      for (const [side, bound, step] of [
        [left, right, away],
        [right, left, -away],
      ] as const) {
        const counter = this.#placeOf(side);
        const [only = 0, other] = counter?.steps ?? [];
        if (only === 0 || other !== undefined) continue;
        const passed = operator[0] === "!" ? this.#fixedValue(bound) : undefined;
        if (operator[0] === "!" ? passed === undefined : only !== step) continue;
        this.runaway = { counter: counter!, step: only, passed };
        return this.#value(bound, true);
      }
    }
    this.#value(test, true);
  }

  #fixedValue(node: AnyNode): Place | number | undefined {
    const place = this.#placeOf(node);
    if (place) return place.steps.size === 0 && place.kind === "variable" ? place : undefined;
    return node.type === "Literal" && typeof node.value === "number" ? node.value : undefined;
  }

  #statement(node: AnyNode | null | undefined): void {
    if (!node || (this.#functions.length === 0 && this.opaque.has(node))) return;
    if (this.#functions.length > 0) return this.#clearStatement(node);
    const guards = this.#guards;
    try {
      this.#clearStatement(node);
    } catch (error) {
      if (error !== OPAQUE) throw error;
      this.opaque.add(node);
      this.#helpers.clear();
      [this.#functions, this.#guards, this.#reading] = [[], guards, undefined];
    }
  }

  #clearStatement(node: AnyNode): void {
    switch (node.type) {
      case "BlockStatement":
        return node.body.forEach((each) => this.#statement(each));
      case "LabeledStatement":
        return this.#clearStatement(node.body);
      case "ExpressionStatement":
        return this.#value(node.expression, false);
      case "VariableDeclaration":
        for (const { id, init } of node.declarations) this.#value(init, this.#assign(id));
        return;
      case "IfStatement": {
        const [around, reading] = [this.#guards, this.#reading];
        this.#guards = [...around, (this.#reading = new Set())];
        this.#value(node.test, true);
        this.#reading = reading;
        this.#statement(node.consequent);
        this.#statement(node.alternate);
        this.#guards = around;
        return;
      }
      case "SwitchStatement":
        for (const test of [node.discriminant, ...node.cases.map((each) => each.test)])
          this.#value(test, true);
        return node.cases
          .flatMap((each) => each.consequent)
          .forEach((each) => this.#statement(each));
      case "ForStatement":
        this.#start(node.init);
        this.#value(node.update, false);
      // falls through
      case "WhileStatement":
      case "DoWhileStatement":
        this.#value(node.test, true);
        return this.#statement(node.body);
      case "ForOfStatement":
      case "ForInStatement":
        if (node.type === "ForOfStatement" && node.await) throw OPAQUE;
        if (node.left.type === "VariableDeclaration") this.#start(node.left);
        else this.#assign(node.left);
        this.#value(node.right, true);
        return this.#statement(node.body);
      case "ReturnStatement":
        if (this.#functions.length > 0) return this.#value(node.argument, true);
      // falls through
      case "BreakStatement":
      case "ThrowStatement":
        // What the loop returns or throws does not matter, as it has then ended.
        if (this.#functions.length === 0)
          for (const place of this.#guards.flatMap((guard) => [...guard])) this.inExits.add(place);
        return;
      case "ContinueStatement":
      case "EmptyStatement":
        return;
      default:
        throw OPAQUE;
    }
  }

  #start(init: AnyNode | null | undefined): void {
    if (init?.type === "VariableDeclaration") this.#clearStatement(init);
    else this.#value(init, false);
  }

  /** `decides` says whether the value bears on the loop's course. */
  #value(node: AnyNode | null | undefined, decides: boolean): void {
    if (!node) return;
    if (this.file.visitsLeft-- <= 0) throw OPAQUE;
    const all = (nodes: (AnyNode | null)[], matter = decides): void =>
      nodes.forEach((each) => this.#value(each, matter));
    const place = this.#placeOf(node);
    if (place) return void (place.decides ||= decides);
    switch (node.type) {
      case "Identifier":
      case "Literal":
        if ("bigint" in node) throw OPAQUE;
        return;
      case "TemplateLiteral":
        return all(node.expressions);
      case "ArrayExpression":
        return all(node.elements);
      case "ObjectExpression":
        return all(node.properties);
      case "Property":
        if (node.computed || nameOf(node.key) === "__proto__") throw OPAQUE;
        return all([node.value]);
      case "SpreadElement":
        return all([node.argument], true);
      case "SequenceExpression":
        return node.expressions.forEach((each, at, { length }) =>
          this.#value(each, decides && at === length - 1),
        );
      case "ChainExpression":
        return all([node.expression]);
      case "UnaryExpression":
        if (node.operator === "delete") throw OPAQUE;
        return all([node.argument]);
      case "BinaryExpression":
        if (node.operator === "instanceof") throw OPAQUE;
        return all([node.left, node.right], decides || node.operator === "in");
      case "LogicalExpression":
        // In `counts[key] || 0`, nothing happens on the branch.
        all([node.left], decides || node.right.type !== "Literal");
        return all([node.right]);
      case "ConditionalExpression":
        all([node.test], true);
        return all([node.consequent, node.alternate]);
      case "MemberExpression":
        this.#owner(node, decides);
        return all(node.computed ? [node.property] : []);
      case "UpdateExpression":
        this.#assign(node.argument, node.operator === "++" ? 1 : -1);
        return decides ? all([node.argument]) : undefined;
      case "AssignmentExpression": {
        const { left, operator, right } = node;
        const branches = /^(&&|\|\||\?\?)=$/.test(operator);
        if (branches || (decides && operator !== "=")) all([left], true);
        return all([right], this.#assign(left, stepOf(node)) || decides);
      }
      case "CallExpression":
        return this.#call(node, decides);
      default:
        throw OPAQUE;
    }
  }

  /** Gives the object's place, if it holds one and the same object throughout. It then cannot turn null. */
  #owner({ object, property }: MemberExpression, decides: boolean): Place | undefined {
    if (property.type === "PrivateIdentifier") throw OPAQUE;
    const place = this.#placeOf(object);
    if (place) this.containers.add(place);
    const isFixed = place && !place.isLocal && place.steps.size === 0;
    this.#value(object, decides || !isFixed);
    return isFixed ? place : undefined;
  }

  /** Notes a write, and says whether the value that is written decides. */
  #assign(target: AnyNode | null, step = 0): boolean {
    const place = target && this.#placeOf(target);
    if (place) return (place.steps.add(step), place.decides);
    switch (target?.type) {
      case "MemberExpression": {
        const { computed, property } = target;
        const decides = this.#fill(this.#owner(target, !computed && nameOf(property) === "length"));
        // The key of `list[count++] = …` is always a number.
        if (computed) this.#value(property, decides || property.type !== "UpdateExpression");
        return decides;
      }
      case "ArrayPattern":
        target.elements.forEach((each) => this.#assign(each));
        return true;
      case "ObjectPattern":
        target.properties.forEach((each) => this.#assign(each));
        return true;
      case "Property":
        if (target.computed) throw OPAQUE;
        return this.#assign(target.value);
      case "AssignmentPattern":
        this.#value(target.right, true);
        return (this.#assign(target.left), true);
      case "RestElement":
        return this.#assign(target.argument);
      case undefined:
        return true;
      default:
        throw OPAQUE;
    }
  }

  /** Notes a change to an object, and says whether that object decides. */
  #fill(fixed: Place | undefined): boolean {
    if (fixed) fixed.isFilled = true;
    const decides = fixed?.decides ?? true;
    this.changesObjects ||= decides;
    return decides;
  }

  #call({ callee, arguments: args }: CallExpression, decides: boolean): void {
    const pass = (matter: boolean): void => args.forEach((each) => this.#value(each, matter));
    const method = callee.type === "MemberExpression" && !callee.computed ? nameOf(callee)! : "";
    const root = method ? (callee as MemberExpression).object : callee;
    if (root.type === "Identifier" && !this.file.variableOf(root)) {
      const path = method ? `${root.name}.${method}` : root.name;
      if (calls.PRINTERS.test(path)) return (this.printers.add(path), pass(false));
      const isTotal = calls.TOTAL_FUNCTIONS.test(path);
      if (isTotal || calls.OTHER_FUNCTIONS.test(path)) {
        for (const name of path.split(".")) this.called.add(name);
        return pass(decides || !isTotal);
      }
    }
    if (callee.type !== "MemberExpression") return (this.#callback(callee), pass(true));
    this.called.add(method);
    if (calls.FILLING_METHODS.has(method)) return pass(this.#fill(this.#owner(callee, decides)));
    if (calls.TOTAL_METHODS.has(method)) return (this.#owner(callee, decides), pass(decides));
    if (calls.CHANGING_METHODS.has(method)) this.changesObjects = true;
    else if (!calls.READING_METHODS.has(method)) throw OPAQUE;
    this.#owner(callee, true);
    args.forEach((each, at) => {
      if (at === calls.callbackIndex(method) && each.type !== "Literal") this.#callback(each);
      else this.#value(each, true);
    });
  }

  /** A function that is written out in place, or is declared once in this file, counts as part of the loop. */
  #callback(node: AnyNode): void {
    const code = node.type === "Identifier" ? this.#declarationOf(node) : node;
    if (!code || !isFunction(code) || code.async || code.generator) throw OPAQUE;
    if (this.#helpers.has(code)) return;
    this.#helpers.add(code);
    const [around, reading] = [this.#functions, this.#reading];
    // An arrow in place has the loop's `this`, and any other function has its own.
    this.#functions = [...around, node];
    this.#reading = undefined;
    for (const parameter of code.params) this.#assign(parameter);
    if (code.body.type === "BlockStatement") this.#statement(code.body);
    else this.#value(code.body, true);
    [this.#functions, this.#reading] = [around, reading];
  }

  #declarationOf(use: Identifier): AnyNode | undefined {
    const variable = this.file.variableOf(use);
    const [{ type, node, parent } = {}, again] = variable?.defs ?? [];
    if (!variable || again || this.file.isReplaced(use.name)) return undefined;
    if (variable.references.some((each) => each.isWrite() && !each.init)) return undefined;
    if (type === "FunctionName") return node as AnyNode;
    const declared = node as AnyNode;
    const isConstant = type === "Variable" && parent?.kind === "const";
    return isConstant && declared.type === "VariableDeclarator" && declared.id.type === "Identifier"
      ? (declared.init ?? undefined)
      : undefined;
  }

  #placeOf(node: AnyNode): Place | undefined {
    let key: Variable | string;
    if (node.type === "Identifier") {
      const variable = this.file.variableOf(node);
      if (!variable && calls.CONSTANTS.has(node.name)) return undefined;
      key = variable ?? node.name;
    } else if (node.type === "MemberExpression" && node.object.type === "ThisExpression") {
      const isPrivate = node.property.type === "PrivateIdentifier";
      const isLoops = this.#functions.every(({ type }) => type === "ArrowFunctionExpression");
      if (node.computed || !isLoops || (isPrivate && !this.file.privateFields.has(nameOf(node)!)))
        throw OPAQUE;
      key = `this.${isPrivate ? "#" : ""}${nameOf(node)}`;
    } else return undefined;
    const place = this.#places.get(key) ?? this.#newPlace(key);
    this.#places.set(key, place);
    this.used.add(place);
    this.#reading?.add(place);
    return place;
  }

  #newPlace(key: Variable | string): Place {
    const unused = { decides: false, steps: new Set<number>(), isFilled: false };
    if (typeof key === "string") {
      const kind = key.startsWith("this.") ? "field" : "global";
      return { ...unused, kind, name: key, isLocal: false, isConstant: false };
    }
    const [start, end] = key.scope.block.range!;
    const isLocal = key.scope.type !== "module" && (start > this.loop.start || end < this.loop.end);
    const isConstant = !key.defs.some(
      ({ type, parent }) =>
        type === "Parameter" || (type === "Variable" && parent.kind !== "const"),
    );
    return { ...unused, kind: "variable", name: key.name, isLocal, isConstant };
  }
}
