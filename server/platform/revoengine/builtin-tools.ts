/** The tools that RevoEngine gives to agents itself, in API 1.8.0 or 1.9.5. */
export const BUILTIN_TOOL_NAMES: ReadonlySet<string> = new Set([
  ...["ref_search", "ref_describe", "ref_apply", "snapshot_get", "snapshot_history", "snapshot_diff", "storage"],
  ...["skill_search", "skill_load", "memory_search", "memory_load", "memory_save", "plan_update"],
  ...["code_search", "code_read", "code_exec", "code_describe", "ops_investigate", "platform_api_find_operation"],
  ...["dependency_graph", "web_search", "web_load", "web_rich_lookup", "wait", "reminder", "thread"],
  ...["attachment_load", "send_message", "agent_handoff", "agent_delegate", "request_clarification"],
  ...["plugin_search", "plugin_load", "plugin_call", "generate_widget", "terminal", "terminal_exec", "studio"],
  ...["tool_exec", "tool_wait", "tool_status", "tool_cancel", "conversation_search", "conversation_load"],
]);
