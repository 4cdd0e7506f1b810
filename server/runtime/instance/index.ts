/** All that talks to a RevoEngine instance. The engine imports it on demand. */
export { originOf } from "./access";
export { listAgents } from "./agents";
export { type AttachRequest, changeAttachment } from "./attach";
export { connect, type InstanceOptions } from "./client";
export { probe, prompt } from "./exercise";
export type { InstanceError } from "./failures";
export { applyWrites, plannedStep } from "./publish";
export { publishedPlugin, surveyInstance } from "./registry";
