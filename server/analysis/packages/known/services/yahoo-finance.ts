import type { PackageFile } from "../../package-file";

export const YAHOO_FINANCE: PackageFile = {
  title: "Yahoo Finance",
  packages: ["yahoo-finance2"],
  checkedWith: { "yahoo-finance2": "3.15.4" },
  rows: [
    { does: "harmless", calls: ["^default"] },
    {
      does: "read",
      calls: [
        "{quote,quoteSummary,chart,historical,fundamentalsTimeSeries,insights,options,screener,search}",
        "{recommendationsBySymbol,trendingSymbols,dailyGainers,dailyLosers}",
      ],
    },
  ],
};
