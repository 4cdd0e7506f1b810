import type { Severity } from "../../../schemas/settings";
import type { Location } from "../../base/location";
import type { JudgedTool } from "../../model/access/verdicts";
import type { Proposal } from "../../model/ravel-state/proposals";
import type { JudgedServerTool } from "../../model/servers/server-verdicts";
import type { SourceServer } from "../../model/servers/source-servers";
import type { Handler } from "../../model/team/handlers";
import type { Project } from "../../model/team/project";
import type { Agent, Plugin, Team } from "../../model/team/team";
import type { Fix } from "../../edits/change";
import type { DefinitionDocument } from "../../readers/definition";
import type { Document } from "../../readers/document";
import type { Note } from "../../readers/facts/code";

export interface Report {
  readonly at: Location;
  /** What will happen, then what to do. */
  readonly message: string;
  /** Overrides the rule's own. */
  readonly severity?: Severity;
  /** The other end of the fault. */
  readonly related?: readonly Note[];
  /** Called only when someone asks for a fix, on the text that was checked. */
  readonly fixes?: () => readonly Fix[];
  /** The folder whose `plugwright.json` may switch it off, where that lies above the project. */
  readonly settingsFolder?: string;
  /** A call that an editor offers to debug or save. */
  readonly proposal?: Proposal;
  /** An editor's own JSON or TypeScript support reports this too. */
  readonly isCommonSyntax?: boolean;
}

export type Reports = Iterable<Report>;

/**
 * A rule checks whichever of these it needs. Each result is cached until something that the check read changes,
 * so the narrowest one is the fastest.
 */
export interface Checks {
  /** Any file in which its reader found a problem, however broken. */
  document?(document: Document, project: Project): Reports;
  agent?(agent: Agent): Reports;
  /** Not called while the plugin has a syntax error. */
  plugin?(plugin: Plugin): Reports;
  /** Each tool of a plugin, with its verdict. An editor checks the tool that is being edited before the others. */
  tool?(tool: JudgedTool): Reports;
  /** The same for each handler that can be seen, of a tool or of an action. */
  handler?(handler: Handler, plugin: Plugin): Reports;
  /** An MCP server whose source is in the project. Not called while it has a syntax error. */
  server?(server: SourceServer): Reports;
  /** Each tool of such a server, with its verdict. */
  serverTool?(tool: JudgedServerTool): Reports;
  team?(team: Team): Reports;
  /** Not called while the definition has a syntax error. */
  definition?(definition: DefinitionDocument, project: Project): Reports;
  project?(project: Project): Reports;
}

/** Files by path. The manual shows them, and a test checks them inside an otherwise valid team. */
export type ExampleFiles = Readonly<Record<string, string>>;

export interface Rule extends Checks {
  readonly code: string;
  readonly severity: Severity;
  /** It looks at what handlers do, so an editor runs it in its second step. A check of one tool or handler implies this. */
  readonly needsCode?: true;
  /** The checks that look at what handlers do, of a rule whose others need not wait for that. */
  readonly inCode?: Checks;
  /** The related notes of its findings are the steps of one way through the code. */
  readonly showsFlow?: true;
  /** One sentence. */
  readonly summary: string;
  /** Markdown: what goes wrong, when the severity differs, and what to do. */
  readonly explanation: string;
  /** `good` holds only the files that change or are added. */
  readonly example: { readonly bad: ExampleFiles; readonly good: ExampleFiles };
}

export interface Finding extends Report {
  readonly code: string;
  readonly severity: Severity;
  /** The file or folder whose check found it, which may be far from the code at fault. */
  readonly subject: string;
  /** The name of the tool or action, if a check of that one alone found it. */
  readonly item?: string;
}

/** The rules of each step. */
export function inSteps(rules: readonly Rule[]): Record<"declarations" | "code", Rule[]> {
  const later = rules.flatMap(({ inCode, code, severity, summary, explanation, example }) =>
    inCode ? [{ ...inCode, code, severity, summary, explanation, example }] : [],
  );
  return { declarations: rules.filter((rule) => !needsCode(rule)), code: [...rules.filter(needsCode), ...later] };
}

function needsCode(rule: Rule): boolean {
  return rule.needsCode ?? ("tool" in rule || "handler" in rule || "serverTool" in rule);
}
