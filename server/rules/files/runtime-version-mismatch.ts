import { quote } from "../../base/wording";
import { preferred } from "../../edits/change";
import { changeText } from "../../edits/fixes/values";
import { installedVersion, runtimePin } from "../../model/team/runtime";
import { satisfiesPin } from "../../platform/ravel";
import type { Rule } from "../support/rule";

export const runtimeVersionMismatch: Rule = {
  code: "runtime-version-mismatch",
  severity: "warning",
  summary: "The installed Ravel does not match `runtimeVersion` in `ravel.json`.",
  explanation:
    "Ravel starts anyway and only warns, but the team was written for another release. Ravel understands an exact version, or one that starts with `^` or `~`, and no other range.",
  example: {
    bad: {
      "ravel.json": '{ "runtimeVersion": "^0.5" }\n',
      "node_modules/@runravel/ravel/package.json": '{ "version": "0.7.0" }\n',
    },
    good: { "ravel.json": '{ "runtimeVersion": "^0.7" }\n' },
  },
  *team(team) {
    const pin = team.manifest?.isBroken ? undefined : runtimePin(team);
    const installed = pin && installedVersion(team);
    if (!installed || satisfiesPin(installed.value, pin.value)) return;
    yield {
      at: pin.at,
      message: `This team asks for Ravel ${quote(pin.value)}, but ${quote(installed.value)} is installed. Change "runtimeVersion", or install a release that matches it.`,
      related: [{ at: installed.at, message: "The installed version." }],
      // It may as well be the installed release that is wrong.
      fixes: () =>
        preferred(
          changeText(team.project.sources, pin.at, (/^[\^~]/.exec(pin.value)?.[0] ?? "") + installed.value),
          false,
        ),
    };
  },
};
