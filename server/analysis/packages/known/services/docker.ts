import type { PackageFile } from "../../package-file";

export const DOCKER: PackageFile = {
  title: "Docker",
  packages: ["dockerode"],
  checkedWith: { dockerode: "5.0.1", "@types/dockerode": "4.0.2", "@types/docker-modem": "3.0.6" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^default",
        "get{Container,Image,Network,Volume,Service,Task,Node,Secret,Config,Exec}",
        "modem.{demuxStream,followProgress}",
      ],
    },
    {
      does: "read",
      calls: ["{list*,inspect,logs,stats,top,changes,history,info,version,ping,df,getEvents,getArchive,searchImages}"],
    },
    {
      does: "may-write",
      summary: "runs a command in a Docker container",
      calls: ["{getContainer,createContainer}.{exec,attach}", "{exec,getExec}.start"],
    },
    { does: "destructive", calls: ["{remove,prune*}"] },
    {
      does: "write",
      calls: [
        "{create*,run,start,stop,restart,kill,pause,unpause,rename,update,commit,pull,tag,buildImage,loadImage}",
        "putArchive",
        "getImage.push",
      ],
    },
  ],
};
