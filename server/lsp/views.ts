import type { Service } from "./session";

export const serveViews: Service = () => ({});
