/** A bundle of its own, so that only a run behind a proxy pays for loading undici. */
export { fetch, ProxyAgent } from "undici";
