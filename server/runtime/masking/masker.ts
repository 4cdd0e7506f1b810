import { unescape } from "node:querystring";
import type { SeenRequest } from "../../../schemas/try";
import { certaintyOf } from "../../base/credential-names";
import { findSecrets, looksLikeCredential } from "../../base/secrets";
import { type Hide, withoutParts } from "./credential-parts";
import { type Variable, secretsInVariable } from "./known-secrets";
import { rewrittenBytes, withoutCredentials } from "./named-credentials";
import { mapText } from "./redactor";
import { secretRemover } from "./secret-spellings";

export interface MaskStyle {
  /** `written` is the secret as it is spelled in this place. */
  mask(secret: string, label: string, written: string): string;
  /** A list stays a list, and an address an address, so that code can still take it apart. */
  readonly keepsForm: boolean;
}

/** The parts of a call that may hold a secret. */
export interface CallData {
  readonly input?: unknown;
  readonly requests?: readonly SeenRequest[];
  readonly memoryWrites?: unknown;
  readonly result?: unknown;
  readonly error?: string;
}

/** A shorter value is masked where it is named, but may be an ordinary word elsewhere. */
const SHORTEST_ECHO = 8;
/** What is in a secret's place already. */
const MARK = /\[redacted[^\]]*\]?|redacted[\w-]*|\{\{[\w:-]+\}\}/;

/** Masks the secrets of one call: those in its variables, and those that its data shows. Each is masked wherever it recurs. */
export class Masker {
  /** The variables and fields whose values were masked somewhere. */
  readonly masked = new Set<string>();
  private readonly labels = new Map<string, string>();
  private readonly recurring = new Set<string>();
  /** The texts in the call's input that are no credential there. */
  private readonly plainInput = new Set<string>();

  constructor(
    private readonly style: MaskStyle,
    private readonly variables: readonly Variable[],
  ) {
    for (const variable of variables) {
      // A part has a label of its own, which comes first.
      if (variable.secrecy !== "public") withoutParts(variable.value, variable.name, this.remember);
      for (const secret of secretsInVariable(variable)) this.recurring.add(this.remember(secret, variable.name));
    }
  }

  /** Masks a whole call. A value that its field's name shows to be secret is masked wherever else it appears, even earlier. */
  call<T extends CallData>(data: T, ...more: readonly (keyof T)[]): T {
    mapText(
      withoutCredentials(data.input, () => ""),
      (text) => (this.plainInput.add(text), text),
    );
    const requests = data.requests?.map((request) => this.request(request));
    const keys = ["input", "memoryWrites", "result", "error", ...more] as const;
    const named = keys.map((key): unknown => withoutCredentials(data[key], this.hide));
    const remove = this.remover();
    return {
      ...data,
      ...Object.fromEntries(keys.map((key, index) => [key, mapText(named[index], remove)])),
      requests: requests?.map((request) => withoutEchoes(request, remove)),
    };
  }

  env(env: Readonly<Record<string, string>>): Record<string, string> {
    const remove = this.remover();
    const masked = (name: string, value: string): string => {
      const variable = this.variables.find((each) => each.name === name && each.value === value);
      if (!variable || variable.secrecy === "public") return remove(value);
      const keepsForm = this.style.keepsForm || /^https?:\/\//.test(value);
      return keepsForm ? withoutParts(value, name, this.mask) : this.mask(value, name);
    };
    return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, masked(name, value)]));
  }

  private request(request: SeenRequest): SeenRequest {
    const { query, headers, response } = request;
    const bodies = ({ body, bodyBase64 }: Pick<SeenRequest, "body" | "bodyBase64">): object => ({
      body: withoutCredentials(body, this.hide),
      bodyBase64: bodyBase64 && rewrittenBytes(bodyBase64, (text) => withoutCredentials(text, this.hide)),
    });
    const parameters = <T>(values: T): T => withoutCredentials(values, this.hide, "", "parameter");
    return {
      ...request,
      url: withoutCredentials(request.url, this.hide),
      query: parameters(query),
      headers: parameters(headers),
      ...bodies(request),
      response: response && { ...response, headers: parameters(response.headers), ...bodies(response) },
    };
  }

  private readonly hide: Hide = (value, label) => {
    if (this.plainInput.has(value) && certaintyOf(label) !== "certain" && findSecrets(value).length === 0) return value;
    // In a value that is partly masked, the rest is usually a scheme or a date. It is masked only if it looks like a
    // credential.
    if (MARK.test(value))
      return value.replace(new RegExp(`${MARK.source}|([\\w+=-]{20,})`, "g"), (whole, run: string | undefined) =>
        run && !MARK.test(run) && looksLikeCredential(run) ? this.hide(run, label) : whole,
      );
    const formed = withoutParts(value, label, (part, name) => {
      for (const spelling of [part, unescape(part)])
        if (spelling.length >= SHORTEST_ECHO) this.recurring.add(this.remember(spelling, name));
      return this.style.keepsForm ? this.mask(part, name) : part;
    });
    return this.style.keepsForm ? formed : this.mask(value, label);
  };

  private readonly remember: Hide = (secret, label) => {
    if (!this.labels.has(secret)) this.labels.set(secret, label);
    return secret;
  };

  private readonly mask = (secret: string, named: string, written = secret): string => {
    const label = this.labels.get(this.remember(secret, named)) ?? named;
    const masked = this.style.mask(secret, label, written);
    if (masked !== written) this.masked.add(label);
    return masked;
  };

  private remover(): (text: string) => string {
    return secretRemover([...this.recurring], (secret, written) => {
      const label = this.labels.get(secret) ?? "secret";
      const keepsForm = this.style.keepsForm && secret === written;
      return keepsForm ? withoutParts(secret, label, this.mask) : this.mask(secret, label, written);
    });
  }
}

function withoutEchoes(request: SeenRequest, remove: (text: string) => string): SeenRequest {
  const bytes = (base64: string | undefined): string | undefined => base64 && rewrittenBytes(base64, remove);
  const { method, bodyBase64, response, ...rest } = request;
  return {
    method,
    ...mapText(rest, remove),
    bodyBase64: bytes(bodyBase64),
    response: response && {
      ...mapText({ ...response, bodyBase64: undefined }, remove),
      bodyBase64: bytes(response.bodyBase64),
    },
  };
}
