import { groupBy } from "../../base/collections";
import type { Fix } from "../../edits/change";
import { provideModule } from "../../edits/fixes/loading";
import { isModulePackage, nearestPackage } from "../../model/team/runtime";
import { jsonFile, pluginSource } from "../support/examples";
import type { Rule } from "../support/rule";

const dependencies = { "@runravel/ravel": "^0.7.0" };

export const moduleType: Rule = {
  code: "module-type",
  severity: "error",
  summary: 'The team has a plugin, and its `package.json` lacks `"type": "module"`.',
  explanation:
    "Ravel then fails to import `plugin.ts` and skips it, and only its audit log says so. The nearest `package.json` above the plugin decides. With none at all this is `info`, since one may be added where the team is deployed.",
  example: {
    bad: { "package.json": jsonFile({ dependencies }), "plugin.ts": pluginSource({}) },
    good: { "package.json": jsonFile({ type: "module", dependencies }) },
  },
  *team(team) {
    const { plugins, project } = team;
    for (const [manifest, [plugin]] of groupBy(plugins, ({ owner }) => nearestPackage(project.sources, owner.folder))) {
      if (manifest?.isBroken || isModulePackage(manifest)) continue;
      const { anchor } = plugin.facts;
      const fixes = (): Fix[] => provideModule(team, manifest);
      yield manifest
        ? {
            at: manifest.root.get("type").at,
            message: 'Ravel cannot load plugin.ts, because this package.json does not have "type": "module". Set it.',
            related: [{ at: anchor, message: "This plugin would be skipped." }],
            fixes,
          }
        : {
            at: anchor,
            severity: "info",
            message:
              'Ravel can load this plugin only if a package.json in its folder, or above, has "type": "module". There is no package.json: add one.',
            fixes,
          };
    }
  },
};
