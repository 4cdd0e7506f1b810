/** Turns what a server offers into one set of facts for each tool. */
import { isDeepStrictEqual } from "node:util";
import * as ts from "typescript";
import { flatMap, groupBy, isDefined } from "../../base/collections";
import { covers, type Location } from "../../base/location";
import type { NameInCode, Note } from "../../readers/facts/code";
import {
  type HintPlace,
  HINTS,
  safetyOfHints,
  type ServerFacts,
  type ServerToolFacts,
} from "../../readers/facts/server";
import { optionsOf, UNKNOWN } from "../evaluator/values";
import { literalOf, textOf } from "../field-reader";
import { headOf, locate } from "../locate";
import { schemaFacts } from "../schema-form";
import { toData } from "../to-data";
import { lastOfEach, type ToolHandlers } from "./handlers";
import type { ToolOffer, WrittenPlace } from "./recorder";

interface NamedOffer extends ToolOffer {
  readonly text: NameInCode;
}

export function readTools(
  offers: readonly ToolOffer[],
  handlers: ToolHandlers,
): Pick<ServerFacts, "tools" | "gaps" | "duplicates"> {
  const gaps: Note[] = [];
  const named = flatMap(offers, (offer) =>
    optionsOf(offer.name.value).flatMap((value): NamedOffer[] => {
      const text = textOf({ ...offer.name, value }, headOf(offer.site));
      if (!text)
        gaps.push({ at: headOf(offer.site), message: "only running the code would show all that it offers here" });
      return text ? [{ ...offer, text }] : [];
    }),
  );
  const groups = [...groupBy(named, ({ text }) => text.value).values()];
  const users = groupBy(
    groups.flatMap((group) => [...new Set(group.flatMap(placesIn).map(({ node }) => node))]),
    (node) => node,
  );
  const tools = groups.map((group) => {
    const isOwn = ({ node }: WrittenPlace): boolean =>
      users.get(node)?.length === 1 && group.every((offer) => placesIn(offer).some((place) => place.node === node));
    const place = placesIn(group[0]).find(isOwn);
    return toolFacts(group, place && { kind: place.kind, at: locate(place.node) }, handlers);
  });
  return { tools, gaps, duplicates: groups.flatMap(duplicatesIn) };
}

function toolFacts(
  offers: readonly [NamedOffer, ...NamedOffer[]],
  hintPlace: HintPlace | undefined,
  handlers: ToolHandlers,
): ServerToolFacts {
  const [first] = offers;
  const { text: name, schema } = first;
  const [hints, ...others] = offers.map(({ annotations }) => toData("annotations", annotations, name.at, HINTS));
  const areAgreed = others.every((other) => HINTS.every((key) => other.get(key).value === hints?.get(key).value));
  const annotations = hints && areAgreed ? hints : toData("annotations", { value: UNKNOWN }, name.at);
  const followed = handlers.ofTool(
    name.value,
    lastOfEach(offers, ({ text }) => text.at),
  );
  const isListed = offers.every(({ handler }) => !handler);
  return {
    name,
    spelling: name.spelling,
    literal: extentOf(first),
    description: textOf(first.description, name.at),
    schema: schemaFacts(schema.value, schema.site ? locate(schema.site) : name.at),
    annotations,
    hintPlace,
    safety: safetyOfHints(annotations),
    safetyBlock: annotations.exists ? annotations.at : undefined,
    get handler() {
      return followed()?.facts;
    },
    get prints() {
      return followed()?.prints ?? [];
    },
    get refusedBy() {
      const tool = isListed ? followed() : undefined;
      return tool && handlers.refusalOf(tool);
    },
  };
}

/** The nearest to the hints first. */
function placesIn({ annotations: { value }, place }: ToolOffer): WrittenPlace[] {
  const node = value.kind === "object" ? value.literal : undefined;
  return [node && ({ kind: "annotations", node } as const), place].filter(isDefined);
}

/** The call or the object that is written for this tool alone. */
function extentOf({ text: { at }, site, options, name }: NamedOffer): Location | undefined {
  const written = name.value.kind === "primitive" ? name.value.site?.parent : undefined;
  const around = written && ts.isPropertyAssignment(written) ? written.parent : written;
  const candidates = [options && literalOf(options), around && locate(around), locate(site)];
  return candidates.filter(isDefined).find((each) => covers(each, at.path, at.start));
}

/** A second registration is certain only on the same server, and with no branch in between. */
function duplicatesIn(offers: readonly NamedOffer[]): ServerFacts["duplicates"] {
  return offers.flatMap((offer, index) => {
    const first = offers
      .slice(0, index)
      .find(
        ({ server, region, handler }) =>
          server && server === offer.server && region === offer.region && !handler === !offer.handler,
      );
    const isCertain =
      first && offer.name.value.kind === "primitive" && !isDeepStrictEqual(first.text.at, offer.text.at);
    return isCertain ? [{ value: offer.text.value, at: offer.text.at, first: first.text.at }] : [];
  });
}
