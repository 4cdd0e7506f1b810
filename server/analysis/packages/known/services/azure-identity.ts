import type { PackageFile } from "../../package-file";
import { signingIn } from "./common";

export const AZURE_IDENTITY: PackageFile = {
  title: "Azure",
  packages: ["@azure/identity"],
  checkedWith: { "@azure/identity": "4.13.1" },
  rows: [
    { does: "harmless", calls: ["^{*Credential,getBearerTokenProvider}"] },
    signingIn(["{getToken,authenticate}", "getBearerTokenProvider.<call>"]),
  ],
};
