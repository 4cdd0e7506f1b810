import { holdsCredential } from "../../base/credential-names";
import { findSecrets } from "../../base/secrets";
import { FILES } from "../../platform/files";
import type { EnvEntry } from "../../readers/env";
import { envFilesOf } from "./env";
import type { Project } from "./project";
import type { Team } from "./team";

export function isSecret({ settings }: Project, { key, value }: EnvEntry): boolean {
  const name = key.replace(/^export\s+/, "");
  const declared = settings?.env[name];
  if (value === "" || declared) return value !== "" && declared === "secret";
  return holdsCredential(name) || findSecrets(value).length > 0;
}

/** It has a `.env` with a secret, or Ravel's record of its calls. */
export function holdsSecrets(team: Team): boolean {
  const { project, folder } = team;
  return (
    project.sources.list(folder).folders.includes(FILES.ravelState) ||
    envFilesOf(team).some(({ entries }) => [...entries.values()].some((entry) => isSecret(project, entry)))
  );
}
