import type { PackageFile } from "../../package-file";
import { AIRTABLE } from "./airtable";
import { ANTHROPIC } from "./anthropic";
import { APIFY } from "./apify";
import { APPWRITE } from "./appwrite";
import { AWS } from "./aws";
import { AZURE_BLOB_STORAGE } from "./azure-blob-storage";
import { AZURE_DEVOPS } from "./azure-devops";
import { AZURE_IDENTITY } from "./azure-identity";
import { BIGQUERY } from "./bigquery";
import { BLUESKY } from "./bluesky";
import { BROWSERS } from "./browsers";
import { BULLMQ } from "./bullmq";
import { CHARGEBEE } from "./chargebee";
import { CLERK } from "./clerk";
import { CLOUDFLARE } from "./cloudflare";
import { COHERE } from "./cohere";
import { CONFLUENCE } from "./confluence";
import { CONTENTFUL } from "./contentful";
import { DISCORD } from "./discord";
import { DOCKER } from "./docker";
import { DROPBOX } from "./dropbox";
import { ELASTICSEARCH } from "./elasticsearch";
import { ETHERS } from "./ethers";
import { FIREBASE } from "./firebase";
import { GEMINI } from "./gemini";
import { GHOST } from "./ghost";
import { GITLAB } from "./gitlab";
import { GOOGLE_APIS } from "./google-apis";
import { GOOGLE_CLOUD_STORAGE } from "./google-cloud-storage";
import { GOOGLE_MAPS } from "./google-maps";
import { HUBSPOT } from "./hubspot";
import { IMAPFLOW } from "./imapflow";
import { INTERCOM } from "./intercom";
import { JIRA } from "./jira";
import { KAFKA } from "./kafka";
import { KUBERNETES } from "./kubernetes";
import { LINE } from "./line";
import { LINEAR } from "./linear";
import { MAILGUN } from "./mailgun";
import { MAILTRAP } from "./mailtrap";
import { MASTODON } from "./mastodon";
import { MICROSOFT_GRAPH } from "./microsoft-graph";
import { MINIO } from "./minio";
import { NODEMAILER } from "./nodemailer";
import { NOTION } from "./notion";
import { OCTOKIT } from "./octokit";
import { OLLAMA } from "./ollama";
import { OPENAI } from "./openai";
import { PADDLE } from "./paddle";
import { PINECONE } from "./pinecone";
import { PLAID } from "./plaid";
import { POSTMARK } from "./postmark";
import { QDRANT } from "./qdrant";
import { RAZORPAY } from "./razorpay";
import { REPLICATE } from "./replicate";
import { RESEND } from "./resend";
import { SALESFORCE } from "./salesforce";
import { SANITY } from "./sanity";
import { SELENIUM } from "./selenium";
import { SENDGRID } from "./sendgrid";
import { SHOPIFY } from "./shopify";
import { SIMPLE_GIT } from "./simple-git";
import { SLACK } from "./slack";
import { SPOTIFY } from "./spotify";
import { STORYBLOK } from "./storyblok";
import { STRIPE } from "./stripe";
import { SUPABASE } from "./supabase";
import { TELEGRAM } from "./telegram";
import { TODOIST } from "./todoist";
import { TRELLO } from "./trello";
import { TSDAV } from "./tsdav";
import { TWILIO } from "./twilio";
import { TWITTER } from "./twitter";
import { VERCEL_BLOB } from "./vercel-blob";
import { VIEM } from "./viem";
import { WEB_SEARCH } from "./web-search";
import { WEBDAV } from "./webdav";
import { WEBFLOW } from "./webflow";
import { WOOCOMMERCE } from "./woocommerce";
import { WORKOS } from "./workos";
import { XERO } from "./xero";
import { YAHOO_FINANCE } from "./yahoo-finance";
import { YNAB } from "./ynab";
import { YOUTUBE_TRANSCRIPT } from "./youtube-transcript";
import { ZENDESK } from "./zendesk";

export const SERVICES: readonly PackageFile[] = [
  AIRTABLE,
  ANTHROPIC,
  APIFY,
  APPWRITE,
  AWS,
  AZURE_BLOB_STORAGE,
  AZURE_DEVOPS,
  AZURE_IDENTITY,
  BIGQUERY,
  BLUESKY,
  BROWSERS,
  BULLMQ,
  CHARGEBEE,
  CLERK,
  CLOUDFLARE,
  COHERE,
  CONFLUENCE,
  CONTENTFUL,
  DISCORD,
  DOCKER,
  DROPBOX,
  ELASTICSEARCH,
  ETHERS,
  FIREBASE,
  GEMINI,
  GHOST,
  GITLAB,
  GOOGLE_APIS,
  GOOGLE_CLOUD_STORAGE,
  GOOGLE_MAPS,
  HUBSPOT,
  IMAPFLOW,
  INTERCOM,
  JIRA,
  KAFKA,
  KUBERNETES,
  LINE,
  LINEAR,
  MAILGUN,
  MAILTRAP,
  MASTODON,
  MICROSOFT_GRAPH,
  MINIO,
  NODEMAILER,
  NOTION,
  OCTOKIT,
  OLLAMA,
  OPENAI,
  PADDLE,
  PINECONE,
  PLAID,
  POSTMARK,
  QDRANT,
  RAZORPAY,
  REPLICATE,
  RESEND,
  SALESFORCE,
  SANITY,
  SELENIUM,
  SENDGRID,
  SHOPIFY,
  SIMPLE_GIT,
  SLACK,
  SPOTIFY,
  STORYBLOK,
  STRIPE,
  SUPABASE,
  TELEGRAM,
  TODOIST,
  TRELLO,
  TSDAV,
  TWILIO,
  TWITTER,
  VERCEL_BLOB,
  VIEM,
  WEB_SEARCH,
  WEBDAV,
  WEBFLOW,
  WOOCOMMERCE,
  WORKOS,
  XERO,
  YAHOO_FINANCE,
  YNAB,
  YOUTUBE_TRANSCRIPT,
  ZENDESK,
];
