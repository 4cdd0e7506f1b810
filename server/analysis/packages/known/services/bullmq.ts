import type { PackageFile } from "../../package-file";

export const BULLMQ: PackageFile = {
  title: "a job queue",
  packages: ["bullmq"],
  checkedWith: { bullmq: "6.9.0" },
  rows: [
    // It takes the job from the queue.
    { does: "write", calls: ["getNextJob"] },
    {
      does: "harmless",
      calls: ["^{Queue,QueueEvents,FlowProducer}", "{waitUntilReady,close,disconnect,toJSON,asJSON}"],
    },
    {
      does: "read",
      calls: [
        "{get*,count,waitUntilFinished}",
        "Job.fromId",
        "is{Completed,Failed,Delayed,Active,Waiting,WaitingChildren,Paused,Maxed}",
      ],
    },
    { does: "destructive", calls: ["{remove,drain,clean,obliterate,removeJobScheduler}"] },
    {
      does: "write",
      calls: [
        "^{Queue,FlowProducer}.{add,addBulk,pause,resume}",
        "{upsertJobScheduler,retry*,promote*,updateData,updateProgress,moveTo*}",
      ],
    },
  ],
};
