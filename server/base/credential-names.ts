/** The one vocabulary of names for credentials. It goes by a name's words, however they are spelled or joined. */
import type { EnvSecrecy } from "../../schemas/settings";
import { getOrAdd } from "./memo";

/**
 * - `certain`: any value under it is a credential.
 * - `likely`: so is that of a header, a parameter or a flag. In a body, the value must look like one.
 * - `possible`: the value must be long and look like one.
 */
export type Certainty = "certain" | "likely" | "possible";

const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));

const CERTAIN = words(
  "password passwd pwd passphrase passcode secret credential token jwt bearer authorization cookie otp totp csrf xsrf mnemonic dsn pin cvc cvv",
);
const LIKELY = words("auth signature sig pass pw pat salt assertion session sid");
/** These say in what form a value comes, or which of several it is. The word before them says what it is. */
const FORMS = words(
  "string str value text data binary hash base base64 b64 hex pem json list material plain raw header confirmation confirm old new current previous prod production staging dev test live sandbox",
);
/** By the word that they stand before. */
const MAKES_CERTAIN: Readonly<Record<string, ReadonlySet<string>>> = {
  key: words(
    "api access account secret private priv signing encryption license subscription function master admin root session auth app client consumer service shared hmac webhook ssh deploy role",
  ),
  code: words("recovery backup auth authorization verification security otp mfa access reset login device"),
  phrase: words("seed recovery secret pass"),
};
const MAKES_HARMLESS: Readonly<Record<string, ReadonlySet<string>>> = {
  key: words("public publishable primary foreign sort partition idempotency cache issue project space object"),
  token: words(
    "page next continuation pagination cursor sync idempotency max min total num input output prompt completion",
  ),
};
/** Words that are often written with no border before or after them, as in `PGPASSWORD`. */
const JOINED =
  /secret|passw(?:or)?d|passphrase|passcode|credential|webhook|(?:token|pwd)(?=s?\b)|(?<=api|access|private)key/g;

const SETTING_NAME =
  /^(?:max|min|enable|disable|use) |(?:^| )(?:model|model id|model name|region|zone|env|environment|stage|mode|level|debug|host|hostname|port|locale|lang|language|currency|country|tz|timezone|timeout|ms|seconds|limit|size|version|format|provider|enabled|dir|directory|folder|root|file)$/;
const SYSTEM_NAME = /^(?:home|path|pwd|oldpwd|user|userprofile|appdata|tmpdir|temp|shell)$/i;

/** Each step of a replay asks about the whole environment. */
const secrecies = new Map<string, { readonly secrecy: EnvSecrecy | undefined }>();

export function certaintyOf(name: string): Certainty | undefined {
  return certaintyOfWords(wordsOf(name));
}

/** Whether a header, parameter or flag of this name carries a credential. */
export function isSecretName(name: string): boolean {
  const certainty = certaintyOf(name);
  return certainty === "certain" || certainty === "likely";
}

/** What the name of an environment variable says of its value. Undefined if it says nothing, or both. */
export function secrecyByName(variable: string): EnvSecrecy | undefined {
  return getOrAdd(secrecies, variable, () => ({ secrecy: secrecyOfWords(variable) })).secrecy;
}

function secrecyOfWords(variable: string): EnvSecrecy | undefined {
  if (SYSTEM_NAME.test(variable)) return "public";
  const all = wordsOf(variable);
  // A variable such as `TOKEN_FOR_SHOP` has its noun anywhere. A code or a session is more often a setting there.
  const isSecret = all.some((word, index) => {
    const certainty = certaintyOfWords(all.slice(0, index + 1));
    return word === "webhook" || certainty === "certain" || (certainty && !/^(?:code|session|sid|id)$/.test(word));
  });
  return isSecret === SETTING_NAME.test(spaced(variable)) ? undefined : isSecret ? "secret" : "public";
}

/** Whether its value is itself a credential. That of `TOKEN_URL` or `KEY_PATH` is masked too, but only says where one is. */
export function holdsCredential(variable: string): boolean {
  const isPlace =
    /(?:^| )(?:ur[il]|endpoint|path|name|type|user|username)$/.test(spaced(variable)) && !/webhook/i.test(variable);
  return secrecyByName(variable) === "secret" && !isPlace;
}

/** Whether this part of a credential, such as a field of a service account's JSON, only says where or how it is used. */
export function isPublicPart(name: string): boolean {
  const isAddress = /(?:^| )(?:type|ur[il]|endpoints?|server|domain|protocol|suffix|database)$/.test(spaced(name));
  return isAddress || secrecyByName(name) === "public";
}

function certaintyOfWords(all: readonly string[]): Certainty | undefined {
  const [noun = "", before = ""] = [...all].reverse();
  if (/^conn(?:ection)?str(?:ing)?$/.test(before + noun) || /^conn(?:ection)?str(?:ing)?$/.test(noun)) return "certain";
  if (FORMS.has(noun) || /^\d+$/.test(noun) || (noun === "id" && before === "session"))
    return certaintyOfWords(all.slice(0, -1));
  const qualifies = (table: typeof MAKES_CERTAIN): boolean =>
    Object.hasOwn(table, noun) && table[noun]?.has(before) === true;
  if (qualifies(MAKES_HARMLESS)) return undefined;
  if (CERTAIN.has(noun) || qualifies(MAKES_CERTAIN)) return "certain";
  if (LIKELY.has(noun) || (noun === "key" && before === "")) return "likely";
  return noun === "key" || noun === "code" ? "possible" : undefined;
}

/** In lower case, and in the singular. */
function wordsOf(name: string): string[] {
  const all = spaced(name).replace(JOINED, " $& ").split(" ");
  return all.map((word) => word.replace(/(?<!s)s$|(?<=[a-z]{3})(?<!base)\d$/, "")).filter(Boolean);
}

function spaced(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, "$1$3 $2$4")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ")
    .trim();
}
