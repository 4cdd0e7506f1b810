import { type External, external, GLOBAL, primitive, step, stringOf, UNKNOWN, type Value } from "./values";

/** Only a choice of words is ever run, such as `/^(GET|HEAD)$/i`. Another pattern could take for ever. */
const WORD_LIST = /^\/(\^?(?:[\w|]+|\((?:\?:)?[\w|]+\))(?:\\b)?\$?)\/(i?)$/;

export const REGEXP_TEST = ".RegExp().test";

export function regularExpression(literal: string): External {
  return step(external(GLOBAL), ".RegExp()", [primitive(literal)]);
}

/** Calls `test`, which `method` is. */
export function testPattern(method: External, [subject]: readonly Value[]): Value {
  const [, source, flags] = WORD_LIST.exec(stringOf(method.parent?.args?.[0]) ?? "") ?? [];
  const text = stringOf(subject);
  return source === undefined || text === undefined ? UNKNOWN : primitive(new RegExp(source, flags).test(text));
}
