/** `.plugwright/published.json`: how each plugin stood when this machine last saw its file and the instance agree. */
import * as z from "zod";

export const PUBLISHED_VERSION = 1;

const digests = z.record(z.string(), z.string());

const baselineSchema = z.object({
  origin: z.string().describe("The address of the API. Several instances may share it."),
  id: z.string().describe("The definition's id."),
  isDeleted: z.boolean(),
  file: digests.describe("A hash of each field of the definition."),
  instance: digests.describe("A hash of each field as the instance gave it back."),
});
export type PublishedBaseline = z.infer<typeof baselineSchema>;

export const publishedSchema = z.object({
  version: z.literal(PUBLISHED_VERSION),
  plugins: z.record(z.guid(), baselineSchema).describe("By the UUID that the instance gave to the plugin."),
});
export type Published = z.infer<typeof publishedSchema>;
