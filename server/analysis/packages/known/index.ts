import type { PackageFile } from "../package-file";
import { DATABASES } from "./databases";
import { HTTP_CLIENTS } from "./http";
import { NODE } from "./node";
import { REVOENGINE } from "./revoengine";
import { SERVICES } from "./services";
import { UTILITIES } from "./utilities";

export const PACKAGE_FILES: readonly PackageFile[] = [
  ...NODE,
  ...HTTP_CLIENTS,
  ...SERVICES,
  ...DATABASES,
  ...UTILITIES,
  REVOENGINE,
];
