/** Plugin source for tests. `more` is further fields of the tool. */
export const tool = (name, handler = "async () => ({ proposed: true })", more = "") =>
  `{ name: "${name}", description: "A tool.", schema: {}, ${more && `${more}, `}handler: ${handler} }`;

export const action = (name, handler = "async () => ({ ok: true })") => `{ name: "${name}", handler: ${handler} }`;

export const plugin = ({ name = "shop", tools = [], actions = [], more = "", before = "" } = {}) =>
  `${before}\nexport default {\n  name: "${name}",\n  ${more && `${more},`}\n  tools: [${tools.join(",\n")}],\n  actions: [${actions.join(",\n")}],\n};\n`;
