import type { ComponentType } from "preact";
import type { Role } from "../../schema/api/staff.ts";
import { AccountPage } from "./account/account-page.tsx";
import { ArticleEditorPage } from "./articles/article-editor.tsx";
import { ArticlesPage } from "./articles/articles-page.tsx";
import { ArticleSitePage } from "./articles/site-page.tsx";
import { AuditPage } from "./audit/audit-page.tsx";
import { LinkPage } from "./auth/link-page.tsx";
import { ResetPage } from "./auth/reset-page.tsx";
import { ChatsPage } from "./chats/chats-page.tsx";
import type { Params } from "./core/address.ts";
import { DeliveriesPage } from "./deliveries/deliveries-page.tsx";
import { LedgerPage } from "./ledger/ledger-page.tsx";
import { SetAsidePage } from "./mail/set-aside-page.tsx";
import { PlaygroundPage } from "./playground/playground-page.tsx";
import { PolicyHistoryPage } from "./policy/history-page.tsx";
import { PolicyPage } from "./policy/policy-page.tsx";
import { PrivacyPage } from "./privacy/privacy-page.tsx";
import { QueuePage } from "./queue/queue-page.tsx";
import { ReportsPage } from "./reports/reports-page.tsx";
import { ReturnsPage } from "./returns/returns-page.tsx";
import { SavedRepliesPage } from "./saved-replies/saved-replies-page.tsx";
import { TeamPage } from "./team/team-page.tsx";
import type { IconName } from "./ui/icon.tsx";

/** The navigation's headings, which say who uses the pages under them. */
export const GROUPS = ["Support team", "Managers", "Administrators", "You"] as const;

export interface PageEntry {
  title: string;
  /** The first is the page's own address. It stays mounted from one of them to another. */
  paths: [string, ...string[]];
  component: ComponentType<{ params: Params }>;
  /** With both, the page is listed in the navigation. */
  group?: (typeof GROUPS)[number];
  icon?: IconName;
  /** The least role that may open it. Absent: every member. */
  role?: Role;
  /** Shown without a sign-in, and without the shell. */
  public?: boolean;
}

export const PAGES: PageEntry[] = [
  {
    title: "Queue",
    paths: ["/console", "/console/tickets/:id"],
    component: QueuePage,
    group: "Support team",
    icon: "inbox",
  },
  {
    title: "Conversations",
    paths: ["/console/chats", "/console/chats/:id"],
    component: ChatsPage,
    group: "Support team",
    icon: "chat",
  },
  {
    title: "Saved replies",
    paths: ["/console/saved-replies"],
    component: SavedRepliesPage,
    group: "Support team",
    icon: "bookmark",
  },
  { title: "Returns", paths: ["/console/returns"], component: ReturnsPage, group: "Support team", icon: "handBack" },
  { title: "Ledger", paths: ["/console/ledger"], component: LedgerPage, group: "Support team", icon: "ledger" },
  {
    title: "Set-aside mail",
    paths: ["/console/set-aside"],
    component: SetAsidePage,
    group: "Support team",
    icon: "mail",
  },
  {
    title: "Reports",
    paths: ["/console/reports"],
    component: ReportsPage,
    group: "Managers",
    icon: "chart",
    role: "admin",
  },
  { title: "Policy", paths: ["/console/policy"], component: PolicyPage, group: "Managers", icon: "sliders" },
  {
    title: "Playground",
    paths: ["/console/playground", "/console/playground/:id"],
    component: PlaygroundPage,
    group: "Managers",
    icon: "flask",
    role: "admin",
  },
  {
    title: "Deliveries",
    paths: ["/console/deliveries", "/console/deliveries/:status"],
    component: DeliveriesPage,
    role: "admin",
    group: "Administrators",
    icon: "send",
  },
  {
    title: "Articles",
    paths: ["/console/articles", "/console/articles/sites", "/console/articles/unanswered"],
    component: ArticlesPage,
    group: "Managers",
    icon: "article",
    role: "admin",
  },
  { title: "Pages of a site", paths: ["/console/articles/sites/:id"], component: ArticleSitePage, role: "admin" },
  {
    title: "Article",
    paths: ["/console/articles/new", "/console/articles/edit/:id"],
    component: ArticleEditorPage,
    role: "admin",
  },
  { title: "Policy history", paths: ["/console/policy/history"], component: PolicyHistoryPage, role: "admin" },
  {
    title: "Team",
    paths: ["/console/team"],
    component: TeamPage,
    group: "Administrators",
    icon: "person",
    role: "admin",
  },
  {
    title: "Privacy",
    paths: ["/console/privacy"],
    component: PrivacyPage,
    group: "Administrators",
    icon: "trash",
    role: "admin",
  },
  {
    title: "Audit log",
    paths: ["/console/audit"],
    component: AuditPage,
    group: "Administrators",
    icon: "shield",
    role: "admin",
  },
  { title: "Account", paths: ["/console/account"], component: AccountPage, group: "You", icon: "lock" },
  { title: "Reset your password", paths: ["/console/reset"], component: ResetPage, public: true },
  { title: "Sign in", paths: ["/console/link"], component: LinkPage, public: true },
];
