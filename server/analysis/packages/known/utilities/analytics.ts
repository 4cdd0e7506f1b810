import type { PackageFile } from "../../package-file";

/** An event may only record that a tool ran, or be the tool's work, and the call does not tell which. */
export const ANALYTICS: PackageFile = {
  title: "an analytics service",
  packages: ["posthog-node", "@segment/analytics-node", "analytics-node", "mixpanel"],
  rows: [
    { does: "harmless", calls: ["^{default,PostHog,Analytics,init}"] },
    { does: "unread", calls: ["**"] },
  ],
};
