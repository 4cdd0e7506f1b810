/** Fixes that bring a tool and its grant together. */
import { child } from "../../base/paths";
import { list, quote } from "../../base/wording";
import { accessOf } from "../../model/access/access";
import { pluginProvider } from "../../model/contracts/providers";
import { actionNamed } from "../../model/team/actions";
import type { Agent, Plugin } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { bareName, RAVEL_PACKAGE } from "../../platform/ravel";
import type { Grant } from "../../readers/tools-json";
import { combined, create, type Fix, fix, type Step } from "../change";
import { declarationFor } from "../declaration";
import { setPolicies } from "../grants";
import { offersOf, toolsToAttach } from "../lifecycle/offers";
import { packageSetup } from "../lifecycle/package-setup";
import { agentLabel } from "../lifecycle/plan";
import { starterName } from "../lifecycle/setup";
import { codeAt } from "../text/editable";
import { addItems } from "../text/lists";
import { Code, print, printString } from "../text/print";
import { type Style, styleOf } from "../text/style";
import { addActions, stubFor, stubResult } from "./actions";

/** More agents than this are better chosen in Attach to Agent. */
const MOST_AGENTS = 5;

/** Grants the tools as Attach to Agent would, leaving out those that it would deny. */
export function grantTools(plugin: Plugin, names: readonly string[]): Fix[] {
  return plugin.users.slice(0, MOST_AGENTS).flatMap((agent) => {
    // A name that Ravel respells, or that a faulty grant matches, has a finding of its own to settle first.
    const tools = (toolsToAttach(pluginProvider(plugin), agent) ?? []).filter(
      ({ name, call }) => names.includes(name) && bareName(call) === name && !accessOf(agent).rulingFor(call).grant,
    );
    const offers = offersOf(agent, tools);
    const wanted = tools.map((tool, index) => ({ ...tool, policy: offers[index]?.policy ?? "deny" }));
    // What Attach denies only for want of an action gets one here.
    const unbacked = offers.filter(({ policy, hasAction, limit }) => policy === "deny" && !hasAction && !limit);
    const gated = wanted.filter(
      ({ name, safety }) => safety?.enabled?.value !== false && unbacked.some(({ tool }) => tool === name),
    );
    const actions =
      gated.length > 0
        ? addActions(
            plugin,
            gated.map(({ name }) => name),
          )
        : undefined;
    const granted = [
      ...wanted.filter(({ policy }) => policy !== "deny"),
      ...(actions ? gated.map((tool) => ({ ...tool, policy: "ask" as const })) : []),
    ];
    const what = list(
      granted.map(({ name, policy }) => `${quote(name)} as "${policy}"`),
      "and",
      3,
    );
    const more = actions
      ? `, with ${actions.isStub ? "a stub for the action" : "an action that runs the handler"}`
      : "";
    return granted.length > 0
      ? fix(`Grant ${what} to ${agentLabel(agent)}${more}`, setPolicies(agent, granted), actions ?? [])
      : [];
  });
}

/** A stub in the agent's plugin, which is created if it has none. */
export function createTool(agent: Agent, grant: Grant): Fix[] {
  const name = grant.name.value;
  if (grant.policy === "deny" || !/^[A-Za-z](?:[\w-](?!__)){0,63}$/.test(name)) return [];
  const needsAction = grant.policy === "ask" && actionNamed(agent.team, name).kind === "none";
  const description = grant.node.get("description").text()?.value ?? "Say what it does, and when to call it.";
  const stub = { name, description, needsAction };
  const place = agent.plugin ? "" : ` in a new ${FILES.plugin}`;
  return fix(
    `Create the tool ${quote(name)}${place}, as a stub that fails until you write it`,
    agent.plugin ? addTool(agent.plugin, stub) : pluginWith(agent, stub),
  );
}

interface ToolStub {
  readonly name: string;
  readonly description: string;
  readonly needsAction: boolean;
}

function addTool(plugin: Plugin, stub: ToolStub): Step {
  const tools = codeAt(plugin, plugin.facts.tools.literal);
  if (tools?.node.kind !== "array" || tools.node.path !== plugin.path) return undefined;
  const action = stub.needsAction ? addActions(plugin, [stub.name]) : [];
  const cursor = { path: plugin.path, before: failureOf(stub, tools.style) };
  return combined([{ edits: addItems(tools, [toolOf(stub, tools.style)]), cursor }, action]);
}

function pluginWith({ folder, team }: Agent, stub: ToolStub): Step {
  const { sources } = team.project;
  const path = child(folder, FILES.plugin);
  const style = styleOf({ path, text: "" });
  const setup = packageSetup(sources, folder, team);
  if (setup.breaks !== undefined || setup.changesType) return undefined;
  const { reference, ...declaration } = declarationFor(sources, folder, team.folder);
  const actions = stub.needsAction ? [{ name: stub.name, handler: stubFor(stub.name, style) }] : undefined;
  const body = print({ name: starterName(folder), tools: [toolOf(stub, style)], actions }, style, "expanded");
  const text = `${reference ? `${reference}\n` : ""}import { definePlugin } from "${RAVEL_PACKAGE}";\n\nexport default definePlugin(${body});\n`;
  return combined([
    { ...create(path, text), cursor: { path, before: failureOf(stub, style) } },
    setup.step,
    declaration,
  ]);
}

/** Under `ask` the work belongs in the action. */
function toolOf(stub: ToolStub, style: Style): object {
  const { name, description, needsAction } = stub;
  const handler = needsAction
    ? "async () => ({ proposed: true })"
    : `async () => {\n\t${failureOf(stub, style)}${style.semicolon}\n}`;
  return { name, description, schema: {}, handler: new Code(handler) };
}

function failureOf({ name, needsAction }: ToolStub, style: Style): string {
  return needsAction
    ? stubResult(name, style)
    : `throw new Error(${printString(`The tool ${name} is not written yet.`, style.quote)})`;
}
