import type { PackageFile } from "../../package-file";
import { signingIn } from "./common";

export const XERO: PackageFile = {
  title: "Xero",
  packages: ["xero-node"],
  checkedWith: { "xero-node": "20.0.0" },
  rows: [
    { does: "harmless", calls: ["^XeroClient", "XeroClient.{setTokenSet,readTokenSet}"] },
    signingIn([
      "XeroClient.{initialize,buildConsentUrl,refreshToken,refreshWithRefreshToken,getClientCredentialsToken}",
    ]),
    { does: "read", calls: ["*Api.get*", "XeroClient.updateTenants"] },
    { does: "destructive", calls: ["*Api.delete*"] },
    { does: "write", calls: ["*Api.{create*,update*,upload*,email*,approve*,reject*,revert*}"] },
  ],
};
