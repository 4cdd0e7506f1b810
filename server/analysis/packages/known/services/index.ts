import type { PackageFile } from "../../package-file";
import { AIRTABLE } from "./airtable";
import { ANTHROPIC } from "./anthropic";
import { AWS } from "./aws";
import { AZURE_DEVOPS } from "./azure-devops";
import { BIGQUERY } from "./bigquery";
import { BROWSERS } from "./browsers";
import { CLOUDFLARE } from "./cloudflare";
import { DISCORD } from "./discord";
import { DOCKER } from "./docker";
import { ELASTICSEARCH } from "./elasticsearch";
import { ETHERS } from "./ethers";
import { FIREBASE } from "./firebase";
import { GEMINI } from "./gemini";
import { GITLAB } from "./gitlab";
import { GOOGLE_APIS } from "./google-apis";
import { GOOGLE_CLOUD_STORAGE } from "./google-cloud-storage";
import { HUBSPOT } from "./hubspot";
import { JIRA } from "./jira";
import { KUBERNETES } from "./kubernetes";
import { LINEAR } from "./linear";
import { MICROSOFT_GRAPH } from "./microsoft-graph";
import { NODEMAILER } from "./nodemailer";
import { NOTION } from "./notion";
import { OCTOKIT } from "./octokit";
import { OPENAI } from "./openai";
import { PINECONE } from "./pinecone";
import { QDRANT } from "./qdrant";
import { RESEND } from "./resend";
import { SENDGRID } from "./sendgrid";
import { SIMPLE_GIT } from "./simple-git";
import { SLACK } from "./slack";
import { STRIPE } from "./stripe";
import { SUPABASE } from "./supabase";
import { TELEGRAM } from "./telegram";
import { TODOIST } from "./todoist";
import { TWILIO } from "./twilio";
import { TWITTER } from "./twitter";
import { VIEM } from "./viem";
import { WEB_SEARCH } from "./web-search";

export const SERVICES: readonly PackageFile[] = [
  AIRTABLE,
  ANTHROPIC,
  AWS,
  AZURE_DEVOPS,
  BIGQUERY,
  BROWSERS,
  CLOUDFLARE,
  DISCORD,
  DOCKER,
  ELASTICSEARCH,
  ETHERS,
  FIREBASE,
  GEMINI,
  GITLAB,
  GOOGLE_APIS,
  GOOGLE_CLOUD_STORAGE,
  HUBSPOT,
  JIRA,
  KUBERNETES,
  LINEAR,
  MICROSOFT_GRAPH,
  NODEMAILER,
  NOTION,
  OCTOKIT,
  OPENAI,
  PINECONE,
  QDRANT,
  RESEND,
  SENDGRID,
  SIMPLE_GIT,
  SLACK,
  STRIPE,
  SUPABASE,
  TELEGRAM,
  TODOIST,
  TWILIO,
  TWITTER,
  VIEM,
  WEB_SEARCH,
];
