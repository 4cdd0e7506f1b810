import { defineConfig } from "vitest/config";

export default defineConfig({ test: { root: import.meta.dirname, isolate: false, testTimeout: 180_000 } });
