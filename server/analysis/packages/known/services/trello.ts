import type { PackageFile } from "../../package-file";

export const TRELLO: PackageFile = {
  title: "Trello",
  packages: ["trello.js"],
  checkedWith: { "trello.js": "1.2.8" },
  rows: [
    { does: "harmless", calls: ["^TrelloClient"] },
    { does: "read", calls: ["TrelloClient.*.get*"] },
    { does: "destructive", calls: ["TrelloClient.*.delete*"] },
    { does: "write", calls: ["TrelloClient.*.{create*,update*,add*,remove*,archive*,move*,mark*,invite*,upload*}"] },
  ],
};
