/** What differs from one machine or run to the next has a placeholder in a file, and its value in a replay. */
import { generateKeyPairSync } from "node:crypto";
import { getOrAdd } from "../../base/memo";
import type { Scratch } from "../host/protocol";
import { folderLabeller, type FolderLabels } from "../masking/folders";
import { mapText } from "../masking/redactor";

const PRIVATE_KEY = /\{\{private-key:(rsa|ec|ed25519)\}\}/g;
const KEY_OPTIONS = { modulusLength: 2048, namedCurve: "P-256" };

/** Shared by all steps, since making a key is slow and these protect nothing. */
const madeUpKeys = new Map<string, string>();

export class Placeholders {
  private readonly folders: FolderLabels;
  private readonly keys = new Map<string, string>();

  /** `hasOtherKeys` uses a second set of keys, to show which values are signatures that differ on each run. */
  constructor(
    projectRoot: string,
    scratch: Scratch | undefined,
    private readonly hasOtherKeys = false,
  ) {
    const folders = { "{{cwd}}": scratch?.cwd, "{{tmp}}": scratch?.temporary, "{{project}}": projectRoot };
    this.folders = Object.entries(folders).flatMap(([placeholder, folder]) =>
      folder === undefined ? [] : [[folder, placeholder] as const],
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
        (result, [folder, placeholder]) => result.replaceAll(placeholder, () => folder),
        withKeys,
      );
    });
  }

  collapse<T>(value: T): T {
    const labelFolders = folderLabeller(this.folders);
    return mapText(value, (text) =>
      labelFolders([...this.keys].reduce((result, [key, placeholder]) => result.replaceAll(key, placeholder), text)),
    );
  }
}

function privateKey(type: string): string {
  const { privateKey: key } = generateKeyPairSync(type as "rsa", KEY_OPTIONS);
  return key.export({ type: "pkcs8", format: "pem" }).toString();
}
