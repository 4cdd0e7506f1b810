import type { PackageFile } from "../../package-file";

export const WOOCOMMERCE: PackageFile = {
  title: "WooCommerce",
  packages: ["@woocommerce/woocommerce-rest-api"],
  checkedWith: { "@types/woocommerce__woocommerce-rest-api": "1.0.5" },
  rows: [
    { does: "harmless", calls: ["^default"] },
    { does: "http-verb", calls: ["^default.{get,post,put,delete,options}"] },
  ],
};
