import * as ts from "typescript";
import type { Machine } from "./machine";
import { hasModifier } from "./syntax";
import { UNKNOWN, type Value } from "./values";

export interface EarlyRead {
  readonly name: ts.Identifier;
  /** The module whose top level is running, and the one that declares the name. */
  readonly reader: string;
  readonly owner: string;
}

/** The constants and classes that loading certainly reads before their module has run, as in a cycle of imports. */
export class EarlyReads {
  readonly found: EarlyRead[] = [];
  private readonly owners = new Map<Value, string>();

  /** What a name of this module stands for until its declaration has run. */
  placeholder(path: string): Value {
    const value = { ...UNKNOWN };
    this.owners.set(value, path);
    return value;
  }

  read(value: Value, name: ts.Identifier, { region, frame: top }: Machine): void {
    const owner = region === 0 ? this.owners.get(value) : undefined;
    if (owner === undefined) return;
    let site: ts.Node = name;
    for (let frame = top; frame; frame = frame.caller) {
      const { node } = frame.callee;
      // It may get there only later.
      if (node.asteriskToken ?? hasModifier(node, ts.SyntaxKind.AsyncKeyword)) return;
      site = frame.site;
    }
    this.found.push({ name, reader: site.getSourceFile().fileName, owner });
  }
}
