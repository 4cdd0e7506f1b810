import type { Service } from "./session";

export const serveLanguage: Service = () => ({});
