import type { PackageFile } from "../../package-file";

export const FIREBASE: PackageFile = {
  title: "Firebase",
  packages: ["firebase", "firebase-admin", "@google-cloud/firestore"],
  checkedWith: { firebase: "13.5.1", "firebase-admin": "13.10.0", "@google-cloud/firestore": "8.7.1" },
  rows: [
    { does: "read", calls: ["download"], writesWith: { options: ["destination"], of: "call" } },
    { does: "read", calls: ["{bucket,file}.get"], writesWith: { options: ["autoCreate"], of: "call" } },
    {
      does: "harmless",
      calls: [
        "{initializeApp,getApp,getApps,app,cert,applicationDefault}",
        "^{default,Firestore}",
        "{firestore,auth,database,storage,messaging}",
        "get{Firestore,Auth,Database,Storage,Messaging,Functions}",
        "{firestore,getFirestore,Firestore}.settings",
        "{collection,collectionGroup,doc,where,orderBy,limit,limitToFirst,limitToLast,offset,select,startAt}",
        "{startAfter,endAt,endBefore,withConverter,count,aggregate,findNearest,query,and,or,documentId}",
        "{ref,child,orderByChild,orderByKey,orderByValue,equalTo,bucket,file}",
        "{batch,writeBatch,bulkWriter}",
        "{FieldValue,Timestamp,Filter,AggregateField}.*",
        "^{serverTimestamp,increment,arrayUnion,arrayRemove,deleteField,httpsCallable}",
        "{data,val,exists,hasChild,hasChildren,numChildren,toDate,toMillis}",
        "{batch,writeBatch}.**.commit",
      ],
    },
    // The Realtime Database's function of this name stores what its callback gives back, and Firestore's does not.
    { does: "may-write", calls: ["^runTransaction", "httpsCallable.<call>"] },
    { does: "runs-callback", calls: ["runTransaction"] },
    {
      does: "read",
      calls: [
        "{get,getAll,once,onSnapshot,onValue,stream,listCollections,listDocuments}",
        "get{Doc,Docs,DocFromServer,DocsFromServer,CountFromServer,AggregateFromServer}",
        "{getUser,getUsers,getUserByEmail,getUserByPhoneNumber,listUsers,verifyIdToken,verifySessionCookie}",
        "signInWithEmailAndPassword",
        "{getDownloadURL,getBytes,getMetadata,getFiles,getSignedUrl,download,listAll}",
      ],
    },
    {
      does: "destructive",
      calls: [
        "{doc,ref,file,<item>}.delete",
        "{batch,writeBatch,bulkWriter,runTransaction}.**.delete",
        "{ref,child,push}.remove",
        "^remove",
        "{deleteDoc,deleteObject,deleteUser,deleteUsers,deleteFiles,recursiveDelete}",
      ],
    },
    {
      does: "write",
      calls: [
        "{doc,ref,child,push,add,<item>}.{set,update,create}",
        "{batch,writeBatch,bulkWriter,runTransaction}.**.{set,update,create}",
        "{collection,withConverter,parent}.add",
        "{ref,child}.{push,transaction}",
        "^{set,update,push,setDoc,addDoc,updateDoc,uploadBytes,uploadBytesResumable,uploadString}",
        "{createUser,createUserWithEmailAndPassword,updateUser,importUsers,setCustomUserClaims,revokeRefreshTokens}",
        "{messaging,getMessaging}.{send*,subscribeToTopic,unsubscribeFromTopic}",
        "file.{save,createWriteStream,copy,move,makePublic}",
        "bucket.upload",
      ],
    },
  ],
};
