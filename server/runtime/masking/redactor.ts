import { REDACTED } from "../../../schemas/lock";
import { isRecord } from "../../base/collections";
import { maskSecrets } from "../../base/secrets";
import { printable } from "../../base/wording";
import { FILES } from "../../platform/files";
import { secretRemover } from "./secret-spellings";
import type { Secret } from "./known-secrets";

/** Takes known secrets out of whatever a provider says, since a server or a plugin may echo them. */
export class Redactor {
  readonly text: (text: string) => string;
  private readonly hiddenInDoubt = new Set<string>();

  constructor(private readonly secrets: readonly Secret[]) {
    this.text = secretRemover(secrets.map((secret) => (typeof secret === "string" ? secret : secret.value)));
  }

  data<T>(value: T): T {
    return mapText(value, this.text);
  }

  /** For an error or a log, which also loses what merely looks like a credential, and control characters. */
  message(text: string): string {
    return printable(maskSecrets(this.text(text)).replaceAll("\r\n", "\n"));
  }

  /** For a contract, or a part of one. A value in doubt stays if it is one of the words that a caller has to use. */
  contract<T>(value: T): T {
    const text = JSON.stringify(value ?? null);
    if (this.text(text) === text) return value;
    const vocabulary = new Set(vocabularyOf(value));
    const hidden = this.secrets.filter((secret) => typeof secret === "string" || !vocabulary.has(secret.value));
    for (const secret of hidden) {
      if (typeof secret !== "string" && secretRemover([secret.value])(text) !== text)
        this.hiddenInDoubt.add(secret.variable);
    }
    return (hidden.length === this.secrets.length ? this : new Redactor(hidden)).data(value);
  }

  /** Names each variable that `contract` hid without being sure of it. */
  warnings(): string[] {
    return [...this.hiddenInDoubt].map(
      (variable) =>
        `The value of ${variable} appears in the tools' definitions, and was replaced by ${REDACTED} in case it is a secret. If it is not, add "env": { "${variable}": "public" } to ${FILES.settings}. If it is, write "secret" there to end this warning.`,
    );
  }
}

/** The choices that a schema offers, and the plain words that name its tools, parameters and types. */
function vocabularyOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value.flatMap(vocabularyOf);
  if (!isRecord(value)) return [];
  const choices = [value.enum, value.anyOf, value.oneOf]
    .flatMap((list): unknown[] => (Array.isArray(list) && list.length > 1 ? list : []))
    .map((choice) => (isRecord(choice) ? choice.const : choice));
  const words = [...Object.keys(value), value.name, value.type, value.format]
    .flat()
    .filter((name) => typeof name === "string" && /^[a-z_-]+$/i.test(name));
  return [...choices, ...words, ...Object.values(value).flatMap(vocabularyOf)];
}

/** Rewrites every string in a JSON value, keys too. */
export function mapText<T>(value: T, rewrite: (text: string) => string): T {
  if (typeof value === "string") return rewrite(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapText(item, rewrite)) as T;
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [rewrite(key), mapText(item, rewrite)])) as T;
}
