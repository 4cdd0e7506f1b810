import type { PackageFile } from "../../package-file";

export const YOUTUBE_TRANSCRIPT: PackageFile = {
  title: "YouTube",
  packages: ["youtube-transcript"],
  checkedWith: { "youtube-transcript": "1.3.1" },
  rows: [{ does: "read", calls: ["fetchTranscript"] }],
};
