import type { PackageFile } from "../../package-file";

export const VIEM: PackageFile = {
  title: "a blockchain",
  packages: ["viem"],
  checkedWith: { viem: "2.58.13" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^{createPublicClient,createWalletClient,http,fallback,defineChain,getContract,privateKeyToAccount}",
        "^{mnemonicToAccount,getAddress,isAddress,isAddressEqual,isHex,keccak256,toHex,toBytes}",
        "^{parse,format,encode,decode,hexTo}*",
        "create{Public,Wallet}Client.extend",
      ],
    },
    // A contract's own functions follow these names, whatever they are called.
    { does: "write", summary: "sends a transaction to a blockchain", calls: ["getContract.write.*"] },
    {
      does: "read",
      calls: [
        "getContract.{read,simulate,estimateGas,getEvents}.*",
        "{create*Client,extend}.{get*,estimate*,call,readContract,multicall,simulateContract}",
        "{create*Client,extend}.waitForTransactionReceipt",
      ],
    },
    {
      does: "write",
      summary: "sends a transaction to a blockchain",
      calls: ["{sendTransaction*,sendRawTransaction*,sendCalls*,writeContract*,deployContract}"],
    },
  ],
};
