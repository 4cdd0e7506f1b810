import type { PackageFile } from "../../package-file";

export const STORYBLOK: PackageFile = {
  title: "Storyblok",
  packages: ["storyblok-js-client"],
  checkedWith: { "storyblok-js-client": "7.7.6" },
  rows: [
    { does: "harmless", calls: ["^{default,Storyblok}"] },
    { does: "http-verb", calls: ["^*.{post,put,patch,delete}"] },
    { does: "read", calls: ["^*.{get,getAll,getStories,getStory}"] },
  ],
};
