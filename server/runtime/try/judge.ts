/** Holds a call against what is declared for the tool, before it runs and after. */
import type { Observations, SeenRequest, TryResult } from "../../../schemas/try";
import { meaningOfMethod } from "../../base/http-methods";
import { quote } from "../../base/wording";
import { exceedsIntent, exceedsScope, mostSevere, hintOf, isGrave } from "../../model/access/safety";
import type { Tool } from "../../model/access/tools";
import { qualifyEffect } from "../../model/access/verdict-words";
import type { Effect } from "../../readers/facts/code";
import type { Safety } from "../../readers/safety";

/** Why the tool is not known to be read-only, if it is not. Its code is followed only where the declaration leaves that open. */
export function whyItMayWrite(
  target: Pick<Tool, "name" | "safety" | "contract">,
  effectsOfCode: () => readonly Effect[] | undefined,
): string | undefined {
  const name = quote(target.name);
  const intent = target.safety?.mutationIntent?.value;
  const hint = hintOf(target.contract);
  if (intent !== undefined && intent !== "read") return `${name} is declared ${quote(intent)}.`;
  if (hint === "writes" || hint === "destructive")
    return `The server says that ${name} ${hint === "writes" ? "writes" : "is destructive"}.`;
  if (intent === undefined && hint === "undeclared") return `${name} is not declared read-only.`;

  const harm = mostSevere(effectsOfCode()?.filter(isHarmful) ?? []);
  if (!harm) return undefined;
  const remark = harm.evidence === "proof" ? "" : ` (${qualifyEffect(harm)})`;
  return `${name} is declared read-only, but its code ${harm.summary}${remark}.`;
}

/** A write to the temporary memory harms nothing, and is reported afterwards. A POST is as often a read. */
function isHarmful(effect: Effect): boolean {
  return isGrave(effect) && effect.evidence !== "may-read";
}

type Measurements = Pick<TryResult, "durationMs" | "resultBytes" | "observed" | "held">;

/** A POST may only read, and a file may be a log, so each gives a warning where other effects give a violation. */
export function judgeRun(safety: Safety | undefined, run: Measurements): Pick<TryResult, "violations" | "warnings"> {
  if (!safety) return { violations: [], warnings: [] };
  const { durationMs = 0, resultBytes = 0, observed, held } = run;
  const [timeoutMs, resultMaxBytes] = [safety.timeoutMs?.value ?? Infinity, safety.resultMaxBytes?.value ?? Infinity];
  const beyond = (isProof: boolean): string[] =>
    (observed ? effectsOf(observed, held) : [])
      .filter((effect) => (effect.evidence === "proof") === isProof)
      .flatMap((effect) => {
        const field = exceedsIntent(effect, safety)
          ? safety.mutationIntent
          : exceedsScope(effect, safety)
            ? safety.targetScope
            : undefined;
        return field ? [`It ${effect.summary}, though its ${field.key} is ${quote(field.value)}.`] : [];
      });
  const violations = [
    ...(durationMs > timeoutMs ? [`It took ${durationMs} ms, though its timeoutMs is ${timeoutMs}.`] : []),
    ...(resultBytes > resultMaxBytes
      ? [`It returned ${resultBytes} bytes, though its resultMaxBytes is ${resultMaxBytes}.`]
      : []),
    ...beyond(true),
  ];
  return { violations: [...new Set(violations)], warnings: [...new Set(beyond(false))] };
}

type Observed = Pick<Effect, "summary" | "intent" | "scope" | "evidence">;

function effectsOf({ memoryWrites, requests, otherEffects }: Observations, held: SeenRequest | undefined): Observed[] {
  return [
    ...memoryWrites.map(({ scope, key }): Observed => ({
      summary: `wrote ${quote(key)} to ${scope} memory`,
      intent: "write",
      scope: scope === "agent" ? "agent" : "tenant",
      evidence: "proof",
    })),
    // The file may be only a log or a cache.
    ...otherEffects
      .filter(({ kind }) => kind === "file-write")
      .map(({ summary }): Observed => ({
        summary: `went on to ${summary}`,
        intent: "write",
        scope: "agent",
        evidence: "incidental",
      })),
    ...requests.flatMap((request) => effectOfRequest("sent", request)),
    ...(held ? effectOfRequest("tried to send", held) : []),
  ];
}

function effectOfRequest(verb: string, request: SeenRequest): Observed[] {
  const { method, url, mayWrite } = request;
  const meaning = meaningOfMethod(method);
  if (!mayWrite || !meaning || meaning.intent === "read") return [];
  const evidence = meaning.mayRead ? "may-read" : "proof";
  return [{ summary: `${verb} ${method} ${url}`, intent: meaning.intent, scope: "external", evidence }];
}
