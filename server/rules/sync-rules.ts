import type { Rule } from "./support/rule";

export const SYNC_RULES: readonly Rule[] = [];
