/** What differs from one machine or run to the next has a placeholder in a file, and its value in a replay. */
import { generateKeyPairSync } from "node:crypto";
import { getOrAdd } from "../../base/memo";
import type { Scratch } from "../host/protocol";
import { mapText } from "../masking/redactor";

const PRIVATE_KEY = /\{\{private-key:(rsa|ec|ed25519)\}\}/g;
const KEY_OPTIONS = { modulusLength: 2048, namedCurve: "P-256" };

/** Making one takes a while, and none guards anything. */
const madeUpKeys = new Map<string, string>();

export class Placeholders {
  private readonly folders: (readonly [placeholder: string, folder: string])[];
  private readonly keys = new Map<string, string>();

  /** With `hasOtherKeys`, what is signed comes out otherwise, as it does on each later run. */
  constructor(
    projectRoot: string,
    scratch: Scratch | undefined,
    private readonly hasOtherKeys = false,
  ) {
    const folders = { "{{cwd}}": scratch?.cwd, "{{tmp}}": scratch?.temporary, "{{project}}": projectRoot };
    this.folders = Object.entries(folders).flatMap(([placeholder, folder]) =>
      folder === undefined ? [] : [[placeholder, folder] as const],
    );
  }

  expand<T>(value: T): T {
    return mapText(value, (text) => {
      if (!text.includes("{{")) return text;
      const withKeys = text.replace(PRIVATE_KEY, (placeholder, type: string) => {
        const key = getOrAdd(madeUpKeys, `${type} ${this.hasOtherKeys}`, () => privateKey(type));
        const written = /^\s*(?:\[|\{\s*")/.test(text) ? key.replaceAll("\n", "\\n") : key;
        this.keys.set(written, placeholder);
        return written;
      });
      return this.folders.reduce(
        (result, [placeholder, folder]) => result.replaceAll(placeholder, () => folder),
        withKeys,
      );
    });
  }

  collapse<T>(value: T): T {
    // Whole segments only: a project at `/app` is not part of `/application` or of `https://example.com/app`.
    const patterns = this.folders.map(([placeholder, folder]) => {
      const pattern = new RegExp(`(?<=^|[^\\w/.}-]|file://)${folder.replace(/[^\w\s]/g, "\\$&")}(?![\\w-])`, "g");
      return [pattern, placeholder] as const;
    });
    const replacements = [...this.keys, ...patterns];
    return mapText(value, (text) =>
      replacements.reduce((result, [real, placeholder]) => result.replaceAll(real, placeholder), text),
    );
  }
}

function privateKey(type: string): string {
  const { privateKey: key } = generateKeyPairSync(type as "rsa", KEY_OPTIONS);
  return key.export({ type: "pkcs8", format: "pem" }).toString();
}
