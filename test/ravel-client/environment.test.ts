import { expect, test } from "vitest";
import { following, httpServer, mcpTool, proxyTo, serving } from "../runtime/support";
import { json } from "../support/files";
import { namesOf, setUp, toolsUnderPlugwright, toolsUnderRavel } from "./support";

const FILES = {
  ".env": "START=start\nSHARED=start\n",
  "team/.env": "ROOT=root\nSHARED=root\nEMPTY=\nlower=lower\nNESTED=${ROOT}\nCOMMENTED=value # note\nOUTSIDE=root\n",
  "team/agent/.env": "OWN=own\nECHO=${ROOT}_${GONE:-none}\n",
};
const env = { OUTSIDE: "process" };

test("headers and addresses go out alike", async () => {
  const values = [
    ...["${ROOT}", "${OWN}", "${START}", "${SHARED}", "${OUTSIDE}", "${lower}", "${NESTED}", "${COMMENTED}"],
    ...["Bearer ${GONE:-none}", "${ROOT:-none}", "${OWN:-none}", "${SHARED:-none}", "${OUTSIDE:-none}"],
    ...["<${EMPTY:-none}>", "${GONE:-a:-b}", "${odd-name:-none}", "${gone}", "$ROOT", "${env:ROOT}", " padded "],
  ];
  const headers = Object.fromEntries(values.map((value, index) => [`x-${index}`, value]));
  const { origin, requests } = await httpServer(serving([mcpTool("a")]));
  const url = `${origin}/\${SHARED}/\${OWN}/\${GONE:-none}`;
  const root = setUp({ mcpServers: { crm: { type: "http", url, headers } } }, FILES);
  const sent = () => {
    const [first] = requests.splice(0);
    return {
      url: first.url,
      ...Object.fromEntries(values.map((value, index) => [value, first.headers[`x-${index}`]])),
    };
  };

  await toolsUnderRavel(root, { origins: [origin], env });
  const theirs = sent();
  await toolsUnderPlugwright(root, { env });
  expect(sent()).toEqual(theirs);
  expect(theirs["Bearer ${GONE:-none}"]).toBe("Bearer none");
});

test("a stdio server gets the same value for a key that it names", async () => {
  const echo = { ...following({ tools: [mcpTool("$ECHO")] }), env: ["ECHO"] };
  const settings = json({ env: { ECHO: "public", ROOT: "public" } });
  const root = setUp({ mcpServers: { echo } }, { ...FILES, "team/plugwright.json": settings });
  const theirs = await toolsUnderRavel(root);
  expect((await toolsUnderPlugwright(root)).tools).toEqual(theirs);
  expect(namesOf(theirs)).toEqual(["mcp__echo__root_none"]);
});

test.each(["HTTP_PROXY", "https_proxy"])("%s carries the same requests", async (variable) => {
  const behind = await httpServer(serving([mcpTool("proxied")]));
  const proxy = await proxyTo(behind.origin);
  const [plain, exempt] = [
    await httpServer(serving([mcpTool("direct")])),
    await httpServer(serving([mcpTool("direct")])),
  ];
  const mcpServers = { plain: { type: "http", url: plain.origin }, exempt: { type: "http", url: exempt.origin } };
  const root = setUp({ mcpServers }, { "team/.env": `${variable}=${proxy.url}\n` });
  const options = { origins: [proxy.url, plain.origin, exempt.origin], env: { NO_PROXY: new URL(exempt.origin).host } };
  const theirs = await toolsUnderRavel(root, options);
  expect((await toolsUnderPlugwright(root, options)).tools).toEqual(theirs);
  expect(namesOf(theirs)).toEqual(["mcp__exempt__direct", "mcp__plain__proxied"]);
});
