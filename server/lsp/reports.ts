import type { Service } from "./session";

export const serveReports: Service = () => ({});
