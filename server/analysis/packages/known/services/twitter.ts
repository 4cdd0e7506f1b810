import type { PackageFile } from "../../package-file";

export const TWITTER: PackageFile = {
  title: "X (Twitter)",
  packages: ["twitter-api-v2"],
  checkedWith: { "twitter-api-v2": "1.31.0" },
  rows: [
    { does: "harmless", calls: ["^{default,TwitterApi}"] },
    { does: "http-verb", calls: ["{v1,v2}.{get,post,put,patch,delete}"] },
    {
      does: "read",
      calls: [
        "v2.{me,search,searchAll,singleTweet,tweets,user,users,userByUsername,usersByUsernames,userTimeline}",
        "v2.{userMentionTimeline,homeTimeline,userLikedTweets,followers,following,bookmarks,list,listTweets}",
        "v2.{listMembers,quotes,tweetLikedBy,tweetRetweetedBy}",
        "{fetchNext,fetchLast}",
        "TwitterApi.{appLogin,currentUser,currentUserV2}",
      ],
    },
    { does: "destructive", calls: ["{v1,v2}.{delete*,remove*}"] },
    {
      does: "write",
      calls: [
        "{v1,v2}.{tweet,tweetThread,reply,quote,like,unlike,retweet,unretweet,follow,unfollow,mute,unmute,block}",
        "{v1,v2}.{unblock,bookmark,uploadMedia,send*,create*,update*,add*}",
      ],
    },
  ],
};
