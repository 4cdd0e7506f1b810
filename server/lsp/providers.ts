import type { Service } from "./session";

export const serveProviders: Service = () => ({});
