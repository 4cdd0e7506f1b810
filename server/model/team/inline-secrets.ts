import { isSecretName } from "../../base/credential-names";
import { findSecrets, looksLikeCredential } from "../../base/secrets";
import type { DataNode } from "../../readers/data";

/** The strings at or below a node that hold a credential, going by its format or by the name that it stands under. */
export function inlineSecrets(node: DataNode | undefined): DataNode<string>[] {
  return node?.exists ? node.allTexts().filter(holdsSecret) : [];
}

/** The strings that must not be shown: a header or variable of any name may hold a credential. */
export function privateValues(node: DataNode | undefined): DataNode<string>[] {
  const isLiteralValue = ({ key, parent, value }: DataNode<string>): boolean =>
    typeof key === "string" &&
    (parent?.key === "headers" || parent?.key === "env") &&
    !/^(?:\w+ )?\$\{\w+\}$/.test(value);
  return node?.allTexts().filter((text) => isLiteralValue(text) || holdsSecret(text)) ?? [];
}

function holdsSecret(node: DataNode<string>): boolean {
  const { value } = node;
  if (value.length < 8) return false;
  const label = labelOf(node);
  const withoutScheme = value.replace(/^(?:Bearer|Basic|Token|Bot|Key|ApiKey) +/i, "");
  const isAfterScheme = withoutScheme !== value && withoutScheme.length >= 16;
  // After a scheme such as `Bearer`, a long value needs no digit to be a credential.
  if (
    label !== undefined &&
    isSecretName(label) &&
    looksLikeCredential(isAfterScheme ? `${withoutScheme}0` : withoutScheme)
  )
    return true;
  return findSecrets(value).length > 0;
}

/** A header's or variable's name, or the flag before an argument. */
function labelOf({ key, parent }: DataNode): string | undefined {
  if (parent?.key === "headers" || parent?.key === "env" || parent?.key === "metadata" || parent?.key === "inputs") {
    return typeof key === "string" ? key : undefined;
  }
  if (key === "value") return parent?.get("name").text()?.value;
  const previous = parent?.key === "args" && typeof key === "number" ? parent.get(key - 1).text()?.value : undefined;
  return previous?.startsWith("--") ? previous : undefined;
}
