import type { PackageFile } from "../../package-file";

export const WEB_SEARCH: PackageFile = {
  title: "a web search service",
  packages: ["exa-js", "@tavily/core", "@mendable/firecrawl-js"],
  checkedWith: { "exa-js": "2.28.0", "@tavily/core": "0.7.13", "@mendable/firecrawl-js": "4.52.0" },
  rows: [
    { does: "harmless", calls: ["^{default,Exa,tavily,Firecrawl}"] },
    {
      does: "read",
      calls: [
        "^*.{search,searchAndContents,searchContext,searchQNA,findSimilar,findSimilarAndContents,getContents,answer}",
        "^*.{streamAnswer,extract,scrape,scrapeUrl,batchScrape,crawl,crawlUrl,map,mapUrl,getCrawlStatus}",
      ],
    },
  ],
};
