import type { PackageFile } from "../../package-file";

export const SUPABASE: PackageFile = {
  title: "Supabase",
  packages: ["@supabase/supabase-js", "@supabase/ssr", "@supabase/postgrest-js"],
  checkedWith: { "@supabase/supabase-js": "2.109.0", "@supabase/ssr": "0.12.7" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^{createClient,createServerClient,createBrowserClient,SupabaseClient,PostgrestClient}",
        "{from,schema}",
        "storage.from.getPublicUrl",
        "{from,rpc}.**.{eq,neq,gt,gte,lt,lte,like*,ilike*,is,in,contains,containedBy,range*,overlaps,textSearch}",
        "{from,rpc}.**.{match,not,or,filter,order,limit,single,maybeSingle,csv,abortSignal,returns,overrideTypes}",
        "{from,rpc}.**.{notIn,isDistinct,regex*,geojson,setHeader,throwOnError}",
        "download.data.{text,arrayBuffer}",
      ],
    },
    {
      does: "read",
      calls: [
        "{from,rpc}.**.select",
        "storage.{listBuckets,getBucket}",
        "storage.from.{list,listV2,download,info,exists,createSignedUrl,createSignedUrls}",
        "auth.{getUser,getSession,getClaims,setSession,refreshSession,signInWithPassword}",
        "auth.admin.{listUsers,getUserById}",
      ],
    },
    { does: "may-write", summary: "calls a Supabase function", calls: ["rpc", "functions.invoke"] },
    {
      does: "destructive",
      calls: ["from.{delete,remove}", "storage.{deleteBucket,emptyBucket}", "auth.admin.deleteUser"],
    },
    {
      does: "write",
      calls: [
        "from.{insert,update,upsert,upload,uploadToSignedUrl,move,copy}",
        "storage.{createBucket,updateBucket}",
        "auth.{signUp,signInWithOtp,signInAnonymously,updateUser,resetPasswordForEmail}",
        "auth.admin.{createUser,updateUserById,inviteUserByEmail,generateLink}",
        "channel.**.send",
      ],
    },
  ],
};
