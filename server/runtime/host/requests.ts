import type { SeenRequest } from "../../../schemas/try";
import { meaningOfMethod } from "../../base/http-methods";
import { interceptRequests } from "./interception";

export interface RequestLog {
  /** Grows with each request that is let through. */
  readonly sent: readonly SeenRequest[];
  /** Settles with the first request that is held back, and never if none is. */
  readonly held: Promise<SeenRequest>;
}

/** Without `allowWrites`, holds back the first request that cannot be a read, and every request after it. */
export function watchRequests(allowWrites: boolean): RequestLog {
  const sent: SeenRequest[] = [];
  let isHolding = false;
  const held = new Promise<SeenRequest>((resolve) => {
    interceptRequests((request) => {
      isHolding ||= !allowWrites && meaningOfMethod(request.method)?.mayRead === false;
      if (!isHolding) return void sent.push(request);
      resolve(request);
      return new Error(`Plugwright held back ${request.method} ${request.url}.`);
    });
  });
  return { sent, held };
}
