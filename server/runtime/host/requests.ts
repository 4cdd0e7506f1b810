import type { SeenRequest } from "../../../schemas/try";
import { meaningOfMethod } from "../../base/http-methods";
import { interceptRequests } from "./interception";
import { report } from "./report";

/** Without `allowWrites`, holds back the first request that cannot be a read, and every request after it. */
export function watchRequests(allowWrites: boolean): Promise<SeenRequest> {
  let isHolding = false;
  return new Promise<SeenRequest>((resolve) => {
    interceptRequests((request) => {
      isHolding ||= !allowWrites && meaningOfMethod(request.method)?.mayRead === false;
      if (!isHolding) return void report({ event: "request", request });
      resolve(request);
      return new Error(`Plugwright held back ${request.method} ${request.url}.`);
    });
  });
}
