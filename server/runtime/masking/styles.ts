/** What stands in a secret's place: in a report, in what a replay is given, and in what a replay must do. */
import { createPrivateKey } from "node:crypto";
import { REDACTED } from "../../../schemas/lock";
import { getOrAdd } from "../../base/memo";
import { digestOfSecret, fingerprintMark } from "../../model/calls/matching";
import { PRIVATE_KEY_HEAD } from "./credential-parts";
import type { MaskStyle } from "./masker";
import { withoutCredentials } from "./named-credentials";

/** Packages check these, and they say only who issued a key. */
const ISSUER_PREFIX =
  /^(?:[spr]k[_-](?:live_|test_|ant-|proj-)?|whsec_|xox[a-z]-|gh[pousr]_|github_pat_|glpat-|SG\.|(?:AC|SK)(?=[\da-f]{32}$)|0x)/;
const JWT = /^(eyJ[\w-]+)\.(eyJ[\w-]+)\.[\w-]+$/;

const PLAIN = "redacted-plain-";

/**
 * Whether finding this value in a result proves a leak. A short value, a plain word or an email address may be there by
 * chance.
 */
export function isDistinctive(value: string): boolean {
  return (
    value.length >= 8 &&
    !/^[a-z]{1,11}$|^[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}$/i.test(value) &&
    !value.startsWith(PLAIN)
  );
}

export const FOR_REPORT: MaskStyle = { mask: () => REDACTED, keepsForm: false };

/** The secret is gone, and a replay can still tell whether the same one is there. */
export const FINGERPRINTS: MaskStyle = {
  mask: (_, label, written) => fingerprintMark(plainLabel(label), written),
  keepsForm: true,
};

/**
 * A made-up value for each secret, which names where it came from. For code that needs more, `isShaped` makes it as
 * long as the real one and of the same characters, and lets a JWT keep its claims. `spared` labels keep their values.
 */
export function madeUpValues(isShaped: boolean, spared: (label: string) => boolean = () => false): MaskStyle {
  const [values, uses] = [new Map<string, string>(), new Map<string, number>()];
  const mask = (secret: string, label: string): string =>
    getOrAdd(values, secret, () => {
      const plain = plainLabel(label);
      uses.set(plain, (uses.get(plain) ?? 0) + 1);
      const name = uses.get(plain) === 1 ? plain : `${plain}-${uses.get(plain)}`;
      if (PRIVATE_KEY_HEAD.test(secret)) return `{{private-key:${keyTypeOf(secret)}}}`;
      if (isShaped || /^\d+$/.test(secret)) return shapedLike(secret, name);
      return `${isDistinctive(secret) ? "redacted-" : PLAIN}${name}`;
    });
  return { mask: (secret, label, written) => (spared(label) ? written : mask(secret, label)), keepsForm: true };
}

function shapedLike(secret: string, name: string): string {
  const [, header, claims] = JWT.exec(secret) ?? [];
  if (claims !== undefined) {
    const masked = withoutCredentials(
      Buffer.from(claims, "base64url").toString(),
      (_, label) => `redacted-${plainLabel(label)}`,
    );
    return `${header}.${Buffer.from(masked).toString("base64url")}.redacted-${name}`;
  }
  const digest = digestOfSecret(name);
  if (/^\d+$/.test(secret)) return `1${parseInt(digest, 16)}`.padEnd(secret.length, "0").slice(0, secret.length);
  const [prefix = ""] = ISSUER_PREFIX.exec(secret) ?? [];
  const [, body = "", padding = ""] = /^([^]*?)(=*)$/.exec(secret.slice(prefix.length)) ?? [];
  const start = /^[\da-f]+$/i.test(body) || body.length < 12 ? digest : `redacted${digest}`;
  return prefix + start.padEnd(body.length, "0").slice(0, body.length) + padding;
}

function keyTypeOf(pem: string): string {
  try {
    const type = createPrivateKey(pem.replace(/\\+n/g, "\n")).asymmetricKeyType;
    return type === "ec" || type === "ed25519" ? type : "rsa";
  } catch {
    return "rsa";
  }
}

/** It must be valid in a host name, a path and a header. */
function plainLabel(label: string): string {
  return label.replace(/[^\w-]+/g, "_").slice(0, 60);
}
