import type { PackageFile } from "../../package-file";
import { anyOf, words } from "../words";
import { chain, COLUMN_VALUES, LISTENERS } from "./common";

/** node-redis has `hGetAll` and `HGETALL`; ioredis and Upstash have `hgetall`. */
function commands(names: string): string {
  const spellings = words(names).flatMap((name) => [name, name.toUpperCase(), name.toLowerCase()]);
  return `{${[...new Set(spellings)].join(",")}}`;
}

const DELETES = commands(`del unlink getDel flushAll flushDb hDel hGetDel lRem lTrim sRem zRem zRemRangeByLex
  zRemRangeByRank zRemRangeByScore xDel xTrim`);

const WRITES = commands(`set setEx setNX pSetEx mSet mSetNX getSet getEx append setRange setBit bitOp bitField incr
  incrBy incrByFloat decr decrBy expire expireAt pExpire pExpireAt persist rename renameNX copy move restore swapDb
  hSet hSetNX hSetEx hGetEx hIncrBy hIncrByFloat hExpire hExpireAt hpExpire hpExpireAt hPersist
  lPush lPushX rPush rPushX lPop rPop blPop brPop lmPop blmPop lInsert lSet lMove blMove rPopLPush brPopLPush
  sAdd sPop sMove sDiffStore sInterStore sUnionStore zAdd zIncrBy zPopMin zPopMax bzPopMin bzPopMax zmPop bzmPop
  zDiffStore zInterStore zUnionStore zRangeStore xAdd xAck xClaim xAutoClaim xReadGroup xSetId
  pfAdd pfMerge geoAdd geoSearchStore`);

const READS = commands(`get mGet getRange strLen getBit bitCount bitPos exists type keys scan randomKey ttl pTTL
  expireTime pExpireTime dump dbSize hGet hGetAll hmGet hKeys hVals hLen hExists hStrLen hRandField hScan hTTL
  lRange lIndex lLen lPos sMembers sIsMember smIsMember sCard sRandMember sDiff sInter sInterCard sUnion sScan
  zRange zRangeByScore zRangeByLex zRank zRevRank zScore zmScore zCard zCount zLexCount zRandMember zDiff zInter
  zUnion zScan xRange xRevRange xRead xLen xPending pfCount geoPos geoDist geoHash geoSearch
  zInterCard hpTTL hExpireTime ping echo info time lastSave`);

export const REDIS: PackageFile = {
  title: "Redis",
  packages: ["redis", "@redis/client", "ioredis", "iovalkey", "@upstash/redis", "@vercel/kv"],
  checkedWith: {
    redis: "6.4.0",
    ioredis: "6.2.0",
    "@ioredis/commands": "2.4.0",
    "@upstash/redis": "1.41.1",
    "@vercel/kv": "3.0.0",
  },
  rows: [
    {
      does: "destructive",
      summary: "deletes data in Redis",
      calls: [...chain(DELETES, "exec*"), "json.{clear,forget}", "ft.dropIndex", "xGroupDestroy"],
    },
    {
      does: "write",
      summary: "writes to Redis",
      calls: [
        ...chain(WRITES, "exec*"),
        "{hmset,setBuffer,xGroupCreate,configSet,sPopCount,lPopCount,rPopCount,zPopMinCount,zPopMaxCount}",
        "json.{merge,arrAppend,arrappend,arrInsert,arrinsert,arrPop,arrpop,numIncrBy,numincrby,strAppend,strappend}",
        "{ft,ts}.{create,alter}",
        "ts.{add,mAdd}",
      ],
    },
    {
      does: "write",
      summary: "publishes a message through Redis",
      calls: chain(commands("publish sPublish"), "exec*"),
    },
    { does: "may-write", summary: "runs a script in Redis", calls: chain(commands("eval evalSha fCall"), "exec*") },
    // ioredis also takes the commands as a list, `pipeline([["del", key]])`, and then none is in the path.
    { does: "unread", calls: ["{multi,pipeline}.exec"] },
    { does: "method-by-name", calls: ["{sendCommand,call,callBuffer,addCommand}"] },
    {
      does: "read",
      summary: "reads from Redis",
      calls: [
        READS,
        anyOf("zrevrange zrevrangebyscore zrevrangebylex xinfo"),
        anyOf("getBuffer mgetBuffer hgetBuffer hgetallBuffer lrangeBuffer"),
        anyOf("zRangeWithScores zRangeByScoreWithScores zRankWithScore sRandMemberCount geoSearchWith"),
        anyOf("xInfoStream xInfoGroups xInfoConsumers xPendingRange memoryUsage configGet clientList"),
        anyOf("scanIterator hScanIterator sScanIterator zScanIterator scanStream hscanStream sscanStream zscanStream"),
        "json.{arrLen,arrlen,objKeys,objkeys,objLen,objlen}",
        "ft.{search,aggregate,_list}",
        "ts.{range,revRange,mRange}",
      ],
    },
    {
      does: "harmless",
      calls: [
        "^default",
        anyOf("createClient createCluster createClientPool Redis Cluster fromEnv duplicate withTypeMapping"),
        anyOf("connect disconnect quit close destroy auth select watch unwatch pause resume"),
        anyOf("multi pipeline exec execAsPipeline discard subscribe pSubscribe psubscribe unsubscribe"),
        LISTENERS,
      ],
    },
    COLUMN_VALUES,
  ],
};
