/** An ESLint rule that keeps each layer to the imports it is allowed. It goes by the file that an import leads to. */
import { dirname, relative, resolve, sep } from "node:path";

const ROOT = resolve(import.meta.dirname, "..");

/** `server/model/team/env.ts` is in "model", and `client/views/rows.ts` is in "client". */
function layerOf(path) {
  const [top, second] = relative(ROOT, path).split(sep);
  return top === "server" ? second : top;
}

/**
 * `layers` lists the layers that each layer may import, besides itself and `schemas`.
 * `reserved` maps a pattern of package names to the only layers that may import them.
 */
export function layersRule(layers, reserved) {
  function complaintAbout(file, specifier) {
    const layer = layerOf(file);
    if (!(layer in layers)) return `Add the new layer "${layer}" to LAYERS in eslint.config.mjs.`;
    if (specifier.startsWith(".")) {
      const allowed = [...new Set([layer, ...layers[layer], "schemas"])];
      const target = layerOf(resolve(dirname(file), specifier));
      const isAllowed = allowed.includes(target) || target === "package.json";
      return isAllowed ? undefined : `${layer} may not import ${target}. It may import: ${allowed.join(", ")}.`;
    }
    const owners = Object.entries(reserved).find(([pattern]) => new RegExp(`^(${pattern})`).test(specifier))?.[1];
    return !owners || owners.includes(layer) ? undefined : `Only ${owners.join(", ")} may import ${specifier}.`;
  }

  return {
    create(context) {
      const check = (node) => {
        const message = typeof node?.value === "string" && complaintAbout(context.filename, node.value);
        if (message) context.report({ node, message });
      };
      return {
        "ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration, TSImportType": (node) =>
          check(node.source),
        "CallExpression[callee.name='require']": (node) => check(node.arguments[0]),
      };
    },
  };
}
