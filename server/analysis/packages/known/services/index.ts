import type { PackageFile } from "../../package-file";
import { ANTHROPIC } from "./anthropic";
import { AWS } from "./aws";
import { BIGQUERY } from "./bigquery";
import { FIREBASE } from "./firebase";
import { GEMINI } from "./gemini";
import { GOOGLE_APIS } from "./google-apis";
import { GOOGLE_CLOUD_STORAGE } from "./google-cloud-storage";
import { KUBERNETES } from "./kubernetes";
import { LINEAR } from "./linear";
import { NODEMAILER } from "./nodemailer";
import { NOTION } from "./notion";
import { OCTOKIT } from "./octokit";
import { OPENAI } from "./openai";
import { RESEND } from "./resend";
import { SENDGRID } from "./sendgrid";
import { SIMPLE_GIT } from "./simple-git";
import { SLACK } from "./slack";
import { STRIPE } from "./stripe";
import { SUPABASE } from "./supabase";
import { TWILIO } from "./twilio";

export const SERVICES: readonly PackageFile[] = [
  ANTHROPIC,
  AWS,
  BIGQUERY,
  FIREBASE,
  GEMINI,
  GOOGLE_APIS,
  GOOGLE_CLOUD_STORAGE,
  KUBERNETES,
  LINEAR,
  NODEMAILER,
  NOTION,
  OCTOKIT,
  OPENAI,
  RESEND,
  SENDGRID,
  SIMPLE_GIT,
  SLACK,
  STRIPE,
  SUPABASE,
  TWILIO,
];
