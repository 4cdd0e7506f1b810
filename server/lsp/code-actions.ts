import type { Service } from "./session";

export const serveCodeActions: Service = () => ({});
