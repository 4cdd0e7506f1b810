import type { PackageFile } from "../../package-file";

export const ETHERS: PackageFile = {
  title: "a blockchain",
  packages: ["ethers"],
  checkedWith: { ethers: "6.17.0" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^{JsonRpcProvider,InfuraProvider,AlchemyProvider,getDefaultProvider,Wallet,Contract,Interface,formatEther}",
        "^{formatUnits,parseEther,parseUnits,isAddress,getAddress}",
        "^ethers.{JsonRpcProvider,InfuraProvider,AlchemyProvider,getDefaultProvider,Wallet,Contract,Interface}",
        "^ethers.{formatEther,formatUnits,parseEther,parseUnits,isAddress,getAddress}",
      ],
    },
    // A contract's functions are its author's, so they are judged by their names.
    {
      does: "read",
      calls: [
        "{*Provider,getDefaultProvider,provider}.{get*,call,estimateGas,resolveName,lookupAddress,waitForTransaction}",
        "Contract.queryFilter",
        "*.staticCall",
      ],
    },
    {
      does: "write",
      summary: "sends a transaction to a blockchain",
      calls: ["{sendTransaction,broadcastTransaction}", "ContractFactory.deploy"],
    },
  ],
};
