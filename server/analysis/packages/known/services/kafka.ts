import type { PackageFile } from "../../package-file";

export const KAFKA: PackageFile = {
  title: "Kafka",
  packages: ["kafkajs"],
  checkedWith: { kafkajs: "2.2.4" },
  rows: [
    { does: "read", calls: ["admin.fetchOffsets"], writesWith: { options: ["resolveOffsets"], of: "call" } },
    { does: "harmless", calls: ["^Kafka", "Kafka.{admin,producer,consumer}", "{connect,disconnect}"] },
    { does: "read", calls: ["admin.{list*,fetch*,describe*}", "consumer.describeGroup"] },
    { does: "destructive", calls: ["admin.delete*"] },
    { does: "write", calls: ["{send,sendBatch,commitOffsets}", "admin.{create*,alter*,setOffsets,resetOffsets}"] },
  ],
};
