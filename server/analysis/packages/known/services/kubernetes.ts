import type { PackageFile } from "../../package-file";

export const KUBERNETES: PackageFile = {
  title: "Kubernetes",
  packages: ["@kubernetes/client-node"],
  checkedWith: { "@kubernetes/client-node": "2.0.2" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^{KubeConfig,Log,Watch,Exec,Metrics,loadYaml,loadAllYaml,dumpYaml,setHeaderOptions}",
        "KubeConfig.{loadFrom*,get*,setCurrentContext,addCluster,addUser,addContext,exportConfig}",
        "makeApiClient",
      ],
    },
    {
      does: "read",
      calls: [
        "makeApiClient.{list,read,get}*",
        "makeApiClient.create{SelfSubject*,*SubjectAccess,Token}Review",
        "Log.log",
        "Watch.watch",
        "Metrics.get*",
        "^{topNodes,topPods}",
      ],
    },
    {
      does: "may-write",
      summary: "runs a command in a Kubernetes pod",
      calls: ["Exec.exec", "Attach.attach", "makeApiClient.connect*"],
    },
    { does: "destructive", calls: ["makeApiClient.delete*", "makeApiClient.createNamespacedPodEviction"] },
    { does: "write", calls: ["makeApiClient.{create,patch,replace}*", "Cp.cpToPod"] },
  ],
};
