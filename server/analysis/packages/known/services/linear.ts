import type { PackageFile } from "../../package-file";

export const LINEAR: PackageFile = {
  title: "Linear",
  packages: ["@linear/sdk"],
  checkedWith: { "@linear/sdk": "104.2.0" },
  rows: [
    { does: "harmless", calls: ["^LinearClient"] },
    { does: "graphql", calls: ["client.{request,rawRequest}"] },
    {
      does: "read",
      calls: [
        "{issue,issues,team,teams,user,users,project,projects,cycle,cycles,comment,comments,document,documents}",
        "{attachment,attachments,initiative,initiatives,customer,customers,notification,notifications,issueLabel}",
        "{issueLabels,issueRelation,issueRelations,workflowState,workflowStates,projectMilestone,projectMilestones}",
        "{projectUpdate,projectUpdates,projectLabels,projectStatuses,teamMemberships,customViews,favorites,webhooks}",
        "{customView,customerNeed,customerNeeds,initiativeUpdates,projectStatus,projectLabel,roadmap,roadmaps}",
        "{template,templates,emojis,integrations,auditEntries,attachmentsForURL,issueVcsBranchSearch,semanticSearch}",
        "{needs,subInitiatives,externalLinks,uncompletedIssuesUponClose,labels,states,members,memberships,children}",
        "{initiativeUpdate,release,releases,releaseSearch,releaseNote,releaseNotes,releasePipeline}",
        "{releasePipelines,releaseStage,releaseStages}",
        "{relations,inverseRelations,history,subscribers,assignedIssues,createdIssues}",
        "{searchIssues,searchProjects,searchDocuments,issueSearch}",
        "{fetchNext,fetchPrevious}",
      ],
    },
    { does: "http-route", calls: ["LinearClient.paginate"] },
    // On these two, the SDK's `update` fetches a status update, though its caller may mean to change something.
    { does: "may-write", calls: ["{project,initiative}.update"] },
    { does: "destructive", calls: ["delete*"] },
    {
      does: "write",
      calls: [
        "{create*,update*,archive*,unarchive*,suspend*,unsuspend*}",
        "{issue,project,initiative}{AddLabel,RemoveLabel}",
        "issue{Subscribe,Unsubscribe,Reminder}",
        "customer{Merge,Upsert}",
        "notification{Mark*,ArchiveAll,SnoozeAll}",
        "comment{Resolve,Unresolve}",
        "attachmentLink*",
        "fileUpload",
      ],
    },
  ],
};
