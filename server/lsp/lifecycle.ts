import type { Service } from "./session";

export const serveLifecycle: Service = () => ({});
