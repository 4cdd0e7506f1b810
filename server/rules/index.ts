import type { Rule } from "./support/rule";

export const RULES: readonly Rule[] = [];
