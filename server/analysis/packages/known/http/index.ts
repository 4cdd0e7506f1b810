import type { PackageFile } from "../../package-file";
import { axios } from "./axios";
import { fetchLike } from "./fetch";
import { got } from "./got";
import { nodeHttp } from "./node-http";
import { superagent } from "./superagent";
import { websocket } from "./websocket";

export const HTTP_CLIENTS: readonly PackageFile[] = [axios, fetchLike, got, nodeHttp, superagent, websocket];
