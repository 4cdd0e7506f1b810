/** What a request does, going by its method alone. */
export interface MethodMeaning {
  readonly intent: "read" | "write" | "destructive";
  /** A POST is as often a search or a query as a write. */
  readonly mayRead: boolean;
}

const READ: MethodMeaning = { intent: "read", mayRead: true };
const WRITE: MethodMeaning = { intent: "write", mayRead: false };

const MEANINGS: ReadonlyMap<string, MethodMeaning> = new Map([
  ["GET", READ],
  ["HEAD", READ],
  ["OPTIONS", READ],
  ["PROPFIND", READ],
  ["REPORT", READ],
  ["POST", { intent: "write", mayRead: true }],
  ["PUT", WRITE],
  ["PATCH", WRITE],
  ["DELETE", { intent: "destructive", mayRead: false }],
]);

/** Takes any letter case. Undefined for a method that is not listed above. */
export function meaningOfMethod(method: string): MethodMeaning | undefined {
  return MEANINGS.get(method.toUpperCase());
}
