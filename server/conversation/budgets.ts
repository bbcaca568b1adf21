import type { Policy } from "../../schema/policy.ts";
import { isSpent } from "../rules/budget.ts";
import type { Chat } from "./chat.ts";
import { giveUp } from "./modes.ts";
import { closeThread } from "./thread.ts";
import { currentTurn, type TurnStep, updateTurn } from "./turn.ts";

/** Settles whether a model or guided mode serves the turn, and drops what the other was in the middle of. */
export function chooseServer({ chat, policy }: TurnStep): void {
  const spent = chat.model && spentBudget(chat, policy);
  if (spent) chat.store.trace({ type: "policy", text: `${spent} budget is spent, so guided mode answers.` });
  const guided = !chat.model || spent !== null || answersGuidedMode(chat);
  updateTurn(chat, { servedBy: guided ? "guided" : "model" });
  if (guided) {
    closeThread(chat);
    chat.store.update({ concerns: [], askedToClarify: false });
  } else {
    chat.store.update({ guided: null });
  }
}

function spentBudget(chat: Chat, { budgets }: Policy): string | null {
  if (isSpent(budgets.conversation, chat.state.microdollars)) return "This chat's";
  return chat.terms?.dayBudgetSpent ? "The day's" : null;
}

/** Only guided mode knows what its buttons and forms were for, so a model takes over at the next typed message. */
function answersGuidedMode(chat: Chat): boolean {
  const typed = currentTurn(chat).inputs.some(
    (input) => input.type === "message" && (!input.answer || input.answer.type === "suggestion"),
  );
  return chat.state.guided !== null && !typed;
}

/** For a turn that has more to do. A call's cost is known only afterwards, so the last one may pass the budget. */
export function enforceTurnBudget({ chat, policy }: TurnStep): void {
  const { turn } = chat.state;
  if (!turn) return;
  const spent = turn.usage.reduce((sum, { microdollars }) => sum + microdollars, 0);
  if (isSpent(policy.budgets.turn, spent)) giveUp(chat, `the turn spent its budget of $${policy.budgets.turn}`);
}
