import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/editor/**", "test/ravel-client/**", "test/sdks/**"],
    // Loading the engine anew for each file would take a third of the run.
    isolate: false,
    // Each of the many processes that the tests start would parse these certificates, and none needs them.
    env: { NODE_EXTRA_CA_CERTS: "" },
    // The interop wraps TypeScript in a proxy, which the evaluator would pass for every syntax node.
    deps: { interopDefault: false },
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
