import type { Specialist } from "../../../schema/domain/policy.ts";
import type { TurnInput } from "../../../schema/stored/turn-input.ts";
import { BUILT_IN_KINDS, TRAITS } from "../../actions/traits.ts";
import { describeAction } from "../context/describe.ts";
import { assignConcern } from "../turn/concerns.ts";
import { isMarked, openQuestions } from "../turn/questions.ts";
import { currentTurn, type TurnStep } from "../turn/turn.ts";
import { cardsInReach } from "./proposals.ts";

/** Only a request that the rules decide can need a photo. */
function usesPhotos({ tools }: Specialist): boolean {
  return BUILT_IN_KINDS.some((kind) => TRAITS[kind].rules === "decide" && tools.includes(TRAITS[kind].tool));
}

/**
 * Who asked for a photo that has come: the specialist whose card lacks one, or else the last to speak of those who can
 * use one, or else the last to ask anything.
 */
function photoAsker({ chat, policy }: TurnStep): { specialist: string; concern: string } | undefined {
  const find = (id: string | null): Specialist | undefined => policy.specialists.find((each) => each.id === id);
  const card = cardsInReach(chat).findLast(
    ({ assessment, proposer }) => assessment.photo === "missing" && find(proposer),
  );
  if (card?.proposer) {
    return { specialist: card.proposer, concern: `A photo for the ${describeAction(card.assessment.action)}` };
  }
  const open = openQuestions(chat).filter(({ specialist, wasPassedOver }) => !wasPassedOver && find(specialist));
  const users = policy.specialists.filter(usesPhotos).map(({ id }) => id);
  return open.findLast(({ specialist }) => users.includes(specialist)) ?? open.findLast(isMarked);
}

/**
 * Gives the turn to the specialist who asked for its photo, if they do not hold the chat. Words that come with the
 * photo go with it. Returns the inputs that are left, or null if it has done nothing.
 */
export function forwardPhoto(step: TurnStep): TurnInput[] | null {
  const { inputs } = currentTurn(step.chat);
  const has = (type: TurnInput["type"]): boolean => inputs.some((input) => input.type === type);
  const { thread } = step.chat.state;
  // A renewed card is the photo's answer, and with no thread the router reads any words.
  const asker = has("photo") && !has("proposal_renewed") && (thread || !has("message")) ? photoAsker(step) : undefined;
  if (!asker || asker.specialist === thread?.specialist) return null;
  assignConcern(step.chat, asker.specialist, asker.concern, "pending");
  return inputs.filter(({ type }) => type !== "photo" && type !== "message");
}
