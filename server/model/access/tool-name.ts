import { quote } from "../../base/wording";
import { bareName, LONGEST_CALL_NAME, pluginCall, sanitizeName } from "../../platform/ravel";

/** Why a plugin tool cannot have this name, if it cannot. */
export function toolNameFault(name: string): string | undefined {
  const call = pluginCall(name);
  if (name === "") return "A tool needs a name that is not empty.";
  if (call.length > LONGEST_CALL_NAME) {
    return `The model API refuses this name: it may have at most ${LONGEST_CALL_NAME - call.length + name.length} characters.`;
  }
  if (bareName(call) === name) return undefined;
  const cause =
    name === sanitizeName(name)
      ? 'Only what follows the last "__" counts as a name'
      : 'A name may hold only letters, digits, "_" and "-"';
  return `${cause}, so Ravel looks for a grant and an action named ${quote(bareName(call))}, and those for ${quote(name)} do not apply. Rename the tool.`;
}
