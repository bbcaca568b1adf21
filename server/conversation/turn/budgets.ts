import type { Policy } from "../../../schema/domain/policy.ts";
import { isSpent } from "../../rules/budget.ts";
import type { ChatContext } from "../chat-context.ts";
import { closeThread } from "../context/thread.ts";
import { giveUp } from "../handoff/modes.ts";
import { isByMail } from "../mail/state.ts";
import { answersGuidedMode, type TurnStep, updateTurn } from "./turn.ts";

/** Settles whether a model or guided mode serves the turn, and drops what the other was in the middle of. */
export function chooseServer({ chat, policy }: TurnStep): void {
  const instead = isByMail(chat) ? "the mail goes to staff" : "guided mode answers";
  const spent = chat.model && spentBudget(chat, policy);
  if (spent) chat.store.trace({ type: "policy", text: `${spent} budget is spent, so ${instead}.` });
  const fault = chat.terms?.modelFault;
  if (fault) {
    chat.store.trace({
      type: "policy",
      text: `The model is failing (${fault.replace("_", " ")}), so ${instead}.`,
    });
  }
  const isForStaff = isByMail(chat) && policy.mail === "staff";
  const guided = isForStaff || !chat.model || spent !== null || fault !== undefined || answersGuidedMode(chat);
  if (guided) {
    serveGuided(chat);
  } else {
    updateTurn(chat, { servedBy: "model" });
    chat.store.update({ guided: null });
  }
}

export function serveGuided(chat: ChatContext): void {
  updateTurn(chat, { servedBy: "guided" });
  closeThread(chat);
  chat.store.update({ concerns: [], askedToClarify: false });
}

function spentBudget(chat: ChatContext, { budgets }: Policy): string | null {
  if (isSpent(budgets.conversation, chat.state.microdollars)) return "This chat's";
  return chat.terms?.dayBudgetSpent ? "The day's" : null;
}

/** For a turn that has more to do. A call's cost is known only afterwards, so the last one may pass the budget. */
export function enforceTurnBudget({ chat, policy }: TurnStep): void {
  const { turn } = chat.state;
  if (!turn) return;
  const spent = turn.usage.reduce((sum, { microdollars }) => sum + microdollars, 0);
  if (isSpent(policy.budgets.turn, spent)) giveUp(chat, `the turn spent its budget of $${policy.budgets.turn}`);
}
