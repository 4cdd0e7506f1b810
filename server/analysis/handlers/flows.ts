import * as ts from "typescript";
import { flatMap, uniqueBy } from "../../base/collections";
import { type Located, locationKey } from "../../base/location";
import { holdsCredential } from "../../base/credential-names";
import type { ExposedSecret, UnsafeInput } from "../../readers/facts/flows";
import type { Effect, HandlerFacts, Note } from "../../readers/facts/code";
import type { Frame, Machine } from "../evaluator/machine";
import type { Exit } from "../evaluator/scope";
import type { Value } from "../evaluator/values";
import { Additions } from "../flows/additions";
import { InputChecks } from "../flows/checks";
import { Conditions } from "../flows/conditions";
import { rewriteOf } from "../flows/rewrites";
import { type Exposure, exposuresIn } from "../flows/sinks";
import { EVERYTHING, type Source, SourceFinder } from "../flows/sources";
import { calleeName, headOf, locate } from "../locate";
import type { SinkOutcome } from "../packages/call";
import { RECIPIENT_KEY } from "../packages/recipients";

const MOST_FLOWS = 50;

interface Arrival extends Exposure {
  readonly source: Source;
}

/** Follows a handler's parameters to the calls that they could take over, and its secrets to what it gives back. */
export class FlowTracker {
  readonly sources = new SourceFinder(new Additions((holder) => this.machine.patches.has(holder)));
  readonly checks = new InputChecks(this.sources);
  readonly conditions = new Conditions();
  private readonly unsafe = new Map<string, UnsafeInput>();
  private readonly exposed = new Map<string, ExposedSecret>();
  private readonly destinations = new Map<string, Located<string>>();

  constructor(private readonly machine: Machine) {}

  reaching(values: readonly Value[]): Pick<Effect, "inputs" | "secrets"> {
    const sources = flatMap(values, (value) => this.sources.of(value));
    return {
      inputs: namesOf(sources.filter(({ kind }) => kind === "parameter")),
      secrets: namesOf(sources.filter((source) => this.isSecret(source))),
    };
  }

  /** Whether the model may put any word there. */
  isModelText(value: Value): boolean {
    return this.sources.ofText(value).some(({ kind, absent }) => kind === "parameter" && !absent.includes(" "));
  }

  /** `sent` is all that the call is given. Tells whether the model decides what the call runs. */
  reachedSink(outcome: SinkOutcome, sent: readonly Value[], site: ts.Node, driver = ""): boolean {
    const { sink, texts, allowsWhole, recipients = [] } = outcome;
    this.addRecipients(recipients, site);
    const arrivals = texts.map((text) =>
      exposuresIn(sink, text).flatMap((exposure) =>
        this.sources
          .ofText(exposure.hole.value)
          .flatMap((source) => (source.kind === "parameter" ? { ...exposure, source } : [])),
      ),
    );
    const isUnchecked = ({ source, checkedFor }: Arrival): boolean => !this.checks.covers(source, checkedFor);
    // An assignment that may not have run leaves a variant of the text in which the parameter is still raw.
    const isUncheckedInEach = ({ source: { name } }: Arrival): boolean =>
      arrivals
        .map((some) => some.filter(({ source }) => source.name === name))
        .every((some) => some.length === 0 || some.some(isUnchecked));
    const open = arrivals.flat().filter((arrival) => isUnchecked(arrival) && isUncheckedInEach(arrival));
    const secrets = sink === "host" && open.length > 0 ? this.readableSecretsIn(sent) : [];
    for (const arrival of this.machine.mayBeUnreachable ? [] : open) {
      if (sink === "host") this.addDestination(arrival.source.name, site);
      const isIntended = arrival.isWhole && (allowsWhole === true || (sink === "host" && secrets.length === 0));
      if (!isIntended) this.addUnsafe({ sink, secrets }, arrival, site, driver);
    }
    const isRun = sink !== "host" && sink !== "path";
    return (
      isRun &&
      (open.length > 0 || arrivals.flat().some(({ isWhole, source }) => isWhole && !source.absent.includes(" ")))
    );
  }

  /** For a package's call that sends a message, as `sendMail({ to })` does. */
  sentMessage([options]: readonly Value[], site: ts.Node): void {
    const fields = options?.kind === "object" ? [...options.properties] : [];
    const recipients = fields.flatMap(([key, { value }]) => (RECIPIENT_KEY.test(key) ? [value] : []));
    this.addRecipients(recipients, site);
  }

  ended(results: readonly Exit[], errors: readonly Exit[]): void {
    for (const { value, node } of results) this.addExposed(this.sources.of(value), "result", node);
    for (const { value, node } of errors) this.addExposed(this.sources.ofText(value), "error", node);
  }

  facts(): Pick<HandlerFacts, "checks" | "unsafeInputs" | "exposedSecrets" | "chosenDestinations"> {
    return {
      checks: this.conditions.checks,
      unsafeInputs: [...this.unsafe.values()],
      exposedSecrets: [...this.exposed.values()],
      chosenDestinations: [...this.destinations.values()],
    };
  }

  private addRecipients(recipients: readonly Value[], site: ts.Node): void {
    for (const { kind, name } of flatMap(recipients, (value) => this.sources.of(value)))
      if (kind === "parameter") this.addDestination(name, site);
  }

  private addDestination(parameter: string, site: ts.Node): void {
    this.destinations.set(parameter, { value: parameter, at: headOf(site) });
  }

  private readableSecretsIn(values: readonly Value[]): string[] {
    return namesOf(
      flatMap(values, (value) => this.sources.of(value)).filter((each) => each.isReadable && this.isSecret(each)),
    );
  }

  private isSecret({ kind, name }: Source): boolean {
    const { env } = this.machine.library.declared;
    return (
      kind === "variable" &&
      (name === EVERYTHING || (Object.hasOwn(env, name) ? env[name] === "secret" : holdsCredential(name)))
    );
  }

  private addUnsafe(
    { sink, secrets }: Pick<UnsafeInput, "sink" | "secrets">,
    { source, hole, isWhole }: Arrival,
    site: ts.Node,
    driver: string,
  ): void {
    const at = headOf(site);
    // A path or a host is reported once for each parameter, since one check fixes all its uses.
    const key = [sink, source.name, sink === "path" || sink === "host" ? "" : locationKey(at)].join();
    if (this.unsafe.has(key) || this.unsafe.size >= MOST_FLOWS) return;
    const way = wayThrough([...source.way, ...hole.way], this.machine.frame);
    const rewrite = rewriteOf(sink, driver, site, [...source.way, ...hole.way]);
    this.unsafe.set(key, { sink, parameter: source.name, isWhole, secrets, at, way, rewrite });
  }

  private addExposed(sources: readonly Source[], exit: ExposedSecret["exit"], node: ts.Node): void {
    for (const source of sources.filter((each) => each.isReadable && this.isSecret(each))) {
      const at = headOfExit(source.way.find((step) => isWithin(step, node)) ?? node);
      this.exposed.set(source.name + locationKey(at), {
        variable: source.name,
        exit,
        at,
        way: wayThrough(source.way, undefined),
      });
    }
  }
}

/** The places that a value passes, with a step added wherever it enters a called function. */
function wayThrough(places: readonly ts.Node[], top: Frame | undefined): Note[] {
  const frames: Frame[] = [];
  for (let frame = top; frame?.caller; frame = frame.caller) frames.unshift(frame);
  const entering = (count: number): Note[] =>
    frames.splice(0, count).map(({ site }) => ({ at: headOf(site), message: `goes on to ${calleeName(site)}` }));
  const steps = places.flatMap((place, index) => {
    const isText = ts.isTemplateExpression(place) || ts.isBinaryExpression(place) || ts.isCallExpression(place);
    const depth = frames.findLastIndex(({ callee }) => isWithin(place, callee.node)) + 1;
    const message = isText ? "is put into this text" : index === 0 ? "is read here" : "is passed on here";
    return [...(index > 0 ? entering(depth) : []), { at: locate(place), message }];
  });
  // Each `+` of a sum makes a text that starts where the last one did.
  return uniqueBy([...steps, ...entering(frames.length)], ({ at }) => `${at.path} ${at.start}`);
}

function namesOf(sources: readonly Source[]): string[] {
  return [...new Set(sources.map(({ name }) => name))].sort();
}

function isWithin(node: ts.Node, outer: ts.Node): boolean {
  return ts.findAncestor(node, (each) => each === outer) !== undefined;
}

/** Its first line, since what a handler gives back may fill many. */
function headOfExit(node: ts.Node): ExposedSecret["at"] {
  const at = locate(node);
  const lineEnd = node.getSourceFile().text.slice(at.start, at.end).search(/\r?\n/);
  return lineEnd < 0 ? at : { ...at, end: at.start + lineEnd };
}
