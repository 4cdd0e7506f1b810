/** SDKs that ship a route table, or a description of each method. Nothing here is called. */
import { readdirSync } from "node:fs";
import { byHttpMethod, installedPath, installedText, load, methodsOf } from "./requests-methods.mjs";

const READING_VERB = /^(get|list|retrieve|return|describe|fetch|search|find|look|quer)/i;
const WRITING_VERB =
  /^(add|archive|assign|associate|attach|cancel|change|create|delete|disable|edit|enable|invite|modif(?:y|ie)|publish|register|remove|rename|revoke|send|set|start|stop|update|upload|write)s?\b/i;

/** For an API that sends every call as a POST, only its own words tell. */
function byDescription(path, description) {
  const writes = WRITING_VERB.test(description) ? true : READING_VERB.test(description) ? false : undefined;
  return { path, writes, evidence: `its description is "${description.slice(0, 100)}"` };
}

const octokit = {
  name: "@octokit/rest",
  onlyReads:
    /\.(markdown\.render\w*|generateReleaseNotes|createInstallationAccessToken|checkToken|listAttestationsBulk)$/,
  async *methods(folder) {
    const { Octokit } = await load(folder, "@octokit/rest");
    for (const [scope, methods] of Object.entries(new Octokit().rest))
      for (const [name, { endpoint }] of Object.entries(methods))
        yield byHttpMethod(`Octokit.rest.${scope}.${name}`, endpoint ? [endpoint.DEFAULTS.method] : []);
  },
};

const slack = {
  name: "@slack/web-api",
  *methods(folder) {
    const types = installedText(folder, "@slack/web-api/dist/methods.d.ts");
    for (const [, description, name] of types.matchAll(/@description (.*)(?:\n\s*\* .*)*?`([\w.]+)` API reference/g))
      yield byDescription(`WebClient.${name}`, description);
  },
};

/** Their descriptions lead with a verb that says how they work, or that belongs to another method. */
const MISDESCRIBED_BY_AWS = new Set(
  `converse converseStream createPresignedMlflowTrackingServerUrl createPresignedNotebookInstanceUrl
  createPresignedNotebookUrl createUploadUrl deleteColumnStatisticsForTable describeEndpoints
  describeTopicRefreshSchedule getDashboardForJobRun getEvidenceFileUploadUrl getMapping getRightsizingRecommendation
  getScalingConfigurationRecommendation listAliases restoreVolumeFromSnapshot startContentUpload startDirectoryListing
  startMatchBackfill startNextPendingJobExecution startQuery`.split(/\s+/),
);

/** Version 2 describes every service in one package, and version 3 has a command class for each of the same names. */
const aws = {
  name: "aws-sdk",
  *methods(folder) {
    const files = readdirSync(installedPath(folder, "aws-sdk/clients")).filter((name) => name.endsWith(".d.ts"));
    for (const file of files) {
      const types = installedText(folder, `aws-sdk/clients/${file}`);
      const service = /^declare class (\w+)/m.exec(types)?.[1];
      for (const [, description, name] of types.matchAll(/^ {3}\* +(.*)\n {3}\*\/\n {2}(\w+)\(params/gm)) {
        if (name === "waitFor" || MISDESCRIBED_BY_AWS.has(name)) continue;
        yield byDescription(`${service}.${name}`, description);
        yield byDescription(`${name[0].toUpperCase()}${name.slice(1)}Command`, description);
      }
    }
  },
};

const googleApi = (api, version) => ({
  name: `@googleapis/${api}`,
  onlyReads:
    /\.((freebusy|searchanalytics)\.query|run\w*Report|batchRunReports|\w*[gG]etByDataFilter|developerMetadata\.search|files\.download)$/,
  async *methods(folder) {
    const client = (await load(folder, `@googleapis/${api}`))[api](version);
    for (const [path, , method] of methodsOf(client, api, (member) => "context" in member))
      yield byHttpMethod(path, /method: '(\w+)'/.exec(method.toString())?.slice(1) ?? []);
  },
});

const kubernetes = {
  name: "@kubernetes/client-node",
  onlyReads: /\.create(SelfSubject\w*|\w*SubjectAccess|Token)Review$/,
  async *methods(folder) {
    const apis = "@kubernetes/client-node/dist/gen/apis";
    for (const file of readdirSync(installedPath(folder, apis)).filter((name) => name.endsWith("Api.js")))
      for (const [, name, verb] of installedText(folder, `${apis}/${file}`).matchAll(
        /async (\w+)\(.*?HttpMethod\.(\w+)/gs,
      ))
        yield byHttpMethod(`KubeConfig.makeApiClient.${name}`, [verb]);
  },
};

export const DESCRIBED_SDKS = [
  octokit,
  slack,
  aws,
  ...Object.entries({
    drive: "v3",
    gmail: "v1",
    calendar: "v3",
    sheets: "v4",
    docs: "v1",
    people: "v1",
    searchconsole: "v1",
    analyticsdata: "v1beta",
  }).map(([api, version]) => googleApi(api, version)),
  kubernetes,
];
