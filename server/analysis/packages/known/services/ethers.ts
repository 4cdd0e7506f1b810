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
    // A contract's functions are its author's, so only those that the token standards fix are listed.
    {
      does: "read",
      calls: [
        "{*Provider,getDefaultProvider,provider}.{get*,call,estimateGas,resolveName,lookupAddress,waitForTransaction}",
        "Contract.{balanceOf,allowance,decimals,symbol,name,totalSupply,ownerOf,tokenURI,queryFilter}",
        "*.staticCall",
      ],
    },
    {
      does: "write",
      summary: "sends a transaction to a blockchain",
      calls: [
        "{sendTransaction,broadcastTransaction}",
        "ContractFactory.deploy",
        "Contract.{transfer,transferFrom,safeTransferFrom,approve,setApprovalForAll}",
      ],
    },
  ],
};
