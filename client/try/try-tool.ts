import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Target } from "../../schemas/protocol/common";
import { TRY, TRY_CHOICES, TRY_PLAN, type TryReport } from "../../schemas/protocol/try";
import type { TryPlan, TryRequest } from "../../schemas/try";
import { answered, choose, confirm } from "../commands";
import { plain } from "../plain";
import type { ReadOnlyDocuments } from "../documents";
import { requestWithProgress, requireTrust, saveFiles } from "../running";

/** An author tries one tool again and again. An input may hold a secret, so it is kept in memory only. */
const lastInputs = new Map<string, string>();

/** Calls one tool as one agent, under that agent's real policy. */
export async function tryTool(server: LanguageClient, documents: ReadOnlyDocuments, given: Target): Promise<void> {
  requireTrust();
  const target = await chooseCall(server, given);
  await saveFiles();
  const plan = await requestWithProgress(server, "Reading the tool's schema", TRY_PLAN, { target });
  const call = (request: TryRequest): Thenable<TryReport> =>
    requestWithProgress(server, `Trying ${plan.tool}`, TRY, { target: { ...target, tool: plan.call }, ...request });
  const show = ({ text }: Pick<TryReport, "text">): Thenable<unknown> =>
    vscode.window.showTextDocument(documents.put(`try-${plan.tool}`, text), {
      viewColumn: columnFor(documents),
      preserveFocus: true,
    });
  // The last report stops being true as soon as the call starts.
  const callAgain = async (request: TryRequest): Promise<TryReport> => {
    await show({ text: "# Running. The report appears here when the call ends.\n" });
    try {
      return await call(request);
    } catch (error) {
      await show({ text: "# The run ended without a report. Try the tool again.\n" });
      throw error;
    }
  };

  // The first call has no leave to write, so it checks the input and runs only what is known to read.
  let report: TryReport | undefined;
  do report = await call(plan.policy === "deny" ? {} : { input: await askForInput(plan, report?.error) });
  while (report.status === "invalid-input");

  const { input } = report;
  const approve = report.status === "proposed" && report.runs !== undefined;
  if (approve || report.status === "needs-confirmation") {
    if (approve) await show(report);
    await confirm(
      approve ? `${plan.tool} needs approval` : `${plan.tool} may make real changes`,
      approve ? "Approve and run" : "Run",
      `This is not a sandbox. ${plan.confirmation ?? ""}`,
    );
    // To approve a tool that is declared to read is no leave to write.
    report = await callAgain({ input, approve, allowWrites: !approve || plan.confirmation !== undefined });
  }
  if (report.status === "held") {
    await show(report);
    await confirm(
      `${plan.tool} tried to write`,
      "Run again and send it",
      "This is not a sandbox. The request in the report was held back, and not sent.",
    );
    report = await callAgain({ input, approve, allowWrites: true });
  }
  await show(report);
}

/** In place of the last report, else beside the code. */
function columnFor(documents: ReadOnlyDocuments): vscode.ViewColumn {
  const { visibleTextEditors: editors } = vscode.window;
  const last = editors.find(({ document }) => documents.has(document.uri));
  return last?.viewColumn ?? (editors.length > 0 ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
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
      prompt: plain(complaint ?? "The tool's input, as JSON. The tool really runs: this is not a sandbox."),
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
