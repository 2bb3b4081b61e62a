// Reads what a config file spells out, without running it.
import type { AnyNode } from "acorn";
import { parse as parseYaml } from "yaml";
import { compile } from "../../source/bundle/compile.js";
import { CompilerBudget } from "../../source/bundle/compiler-budget.js";
import { nameOf, readSyntax } from "../../source/bundle/syntax.js";

/** A value in a config file. What only running the file would give is absent. */
export class ConfigValue {
  constructor(
    private readonly node: AnyNode,
    private readonly all: AnyNode[],
  ) {}

  /** Undefined for a file that does not parse. */
  static async ofFile(name: string, text: string): Promise<ConfigValue | undefined> {
    try {
      let code = `export default (${text}\n)`;
      if (/\.ya?ml$/.test(name)) code = `export default ${JSON.stringify(parseYaml(text))}`;
      if (/\.[cm]?[jt]s$/.test(name)) code = text;
      const compiled = await compile("config.ts", code, new CompilerBudget());
      if ("error" in compiled) return undefined;
      const { program, visit } = readSyntax(compiled.javascript);
      const all: AnyNode[] = [];
      visit((node) => all.push(node));
      return new ConfigValue(program, all);
    } catch {
      return undefined;
    }
  }

  get literal(): unknown {
    return this.node.type === "Literal" ? this.node.value : undefined;
  }

  /** Every string within it, as in `[resolve(__dirname, "src")]`. */
  get strings(): string[] {
    return this.#within().flatMap((node) =>
      node.type === "Literal" && typeof node.value === "string" ? node.value : [],
    );
  }

  get entries(): [name: string, value: ConfigValue][] {
    const properties = this.node.type === "ObjectExpression" ? this.node.properties : [];
    return properties.flatMap((each): [string, ConfigValue][] =>
      each.type === "Property"
        ? [[nameOf(each.key) ?? "", new ConfigValue(each.value, this.all)]]
        : [],
    );
  }

  /** The values of the fields with these names, however deep within it. */
  find(...names: string[]): ConfigValue[] {
    return this.#within()
      .flatMap((node) => new ConfigValue(node, this.all).entries)
      .flatMap(([name, value]) => (names.includes(name) ? value : []));
  }

  #within(): AnyNode[] {
    return this.all.filter(({ start, end }) => start >= this.node.start && end <= this.node.end);
  }
}
