import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Target } from "../../schemas/protocol/common";
import { TRY, TRY_CHOICES, TRY_PLAN, type TryReport } from "../../schemas/protocol/try";
import type { SecretRequest } from "../../schemas/runs";
import type { TryPlan, TryRequest } from "../../schemas/try";
import { answered, choose, notify } from "../commands";
import { plain } from "../plain";
import { type Credentials, UNAUTHORIZED } from "../providers/credentials";
import { requestWithProgress, requireTrust, saveFiles } from "../running";
import { completeStep } from "../walkthrough";
import { nextQuestion } from "./questions";
import type { TryReports } from "./reports";

/** An author tries one tool again and again. An input may hold a secret, so it is kept in memory only. */
const lastInputs = new Map<string, string>();

export interface TryServices {
  readonly server: LanguageClient;
  readonly reports: TryReports;
  readonly credentials: Credentials;
}

/** Calls one tool as one agent, under that agent's real policy. With `debug`, the call stops at breakpoints. */
export async function tryTool(services: TryServices, given: Target, debug: boolean): Promise<void> {
  requireTrust();
  const target = await chooseCall(services.server, given);
  const sent: SecretRequest[] = [];
  const listener = services.credentials.onDidGive((request) => sent.push(request));
  const isRefused = (status: unknown): boolean => status === UNAUTHORIZED && sent.length > 0;
  try {
    if (!isRefused(await converse(services, target, debug))) return;
  } catch (error) {
    if (!isRefused((error as { data?: { httpStatus?: number } }).data?.httpStatus)) throw error;
  } finally {
    listener.dispose();
  }
  notify(vscode.window.showErrorMessage, `${sent[0]?.origin} refused the stored credential with status 401.`, {
    "Enter New Credential": async () => {
      await services.credentials.replace([...new Map(sent.map((request) => [request.binding, request])).values()]);
      await tryTool(services, target, debug);
    },
  });
}

/** Asks, calls and reports until nothing is left to allow. Gives the status with which a server refused the call. */
async function converse({ server, reports }: TryServices, target: Target, debug: boolean): Promise<number | undefined> {
  await saveFiles();
  const plan = await requestWithProgress(server, "Reading the tool's schema", TRY_PLAN, { target });
  const { tool } = plan;
  if (debug && plan.runs?.kind === "server")
    throw new Error(
      `${tool} runs in its MCP server, where Plugwright cannot stop at a breakpoint. Use Try Tool to call it.`,
    );
  const call = (request: TryRequest): Thenable<TryReport> =>
    requestWithProgress(server, `${debug ? "Debugging" : "Trying"} ${tool}`, TRY, {
      target: { ...target, tool: plan.call },
      ...request,
      debug,
    });

  // The first call may not write, so it checks the input and runs only what is known to read.
  let report: TryReport | undefined;
  let input: unknown;
  do {
    input = plan.policy === "deny" ? undefined : await askForInput(plan, report?.error);
    report = await call({ input });
  } while (report.status === "invalid-input");

  const approve = plan.policy === "ask";
  for (;;) {
    await reports.show(report);
    if (report.status === "ok") await completeStep("test");
    const question = nextQuestion(plan, report);
    if (!question) return report.httpStatus;
    const { title, ways, cancelsFirst } = question;
    const cancel = { label: "Cancel", request: undefined };
    const picked = await vscode.window.showQuickPick(cancelsFirst ? [cancel, ...ways] : [...ways, cancel], {
      title: plain(title),
      ignoreFocusOut: true,
    });
    const request = answered(picked?.request);
    // The last report stops being true as soon as the call starts.
    await reports.show({ tool, text: "# Running. The report appears here when the call ends.\n" });
    try {
      report = await call({ input, approve, ...request });
      // A plugin that was stopped as it loaded shows its schema only now.
      while (report.status === "invalid-input") {
        input = await askForInput(plan, report.error);
        report = await call({ input, approve, ...request });
      }
    } catch (error) {
      await reports.show({ tool, text: "# The run ended without a report. Try the tool again.\n" });
      throw error;
    }
  }
}

async function chooseCall(server: LanguageClient, given: Target): Promise<Target> {
  const ask = async (target: Target, title: string, whenNone: string): Promise<Target> =>
    choose(await server.sendRequest(TRY_CHOICES, target), title, whenNone);
  const withTool = given.tool
    ? given
    : await ask(
        given,
        "Choose a tool to try",
        "There is no tool to try. An MCP server's tools are listed once it is synced.",
      );
  return ask(withTool, "Choose the agent that calls it", "No agent has this tool. Attach its plugin to one first.");
}

async function askForInput({ tool, call, policy, sample }: TryPlan, complaint: string | undefined): Promise<unknown> {
  const text = answered(
    await vscode.window.showInputBox({
      title: plain(`Try ${tool} (${policy})`),
      prompt: plain(
        complaint ??
          "The tool's input, as JSON. Requests that read are really sent. You are asked before anything writes.",
      ),
      value: lastInputs.get(call) ?? JSON.stringify(sample),
      ignoreFocusOut: true,
      validateInput: syntaxErrorIn,
    }),
  );
  lastInputs.set(call, text);
  return JSON.parse(text);
}

function syntaxErrorIn(text: string): string | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return plain((error as SyntaxError).message);
  }
}
