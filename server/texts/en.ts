import { adjustmentTexts } from "./en/adjustments.ts";
import { assistantTexts } from "./en/assistants.ts";
import { byMailTexts } from "./en/by-mail.ts";
import { cardTexts } from "./en/cards.ts";
import { choiceTexts } from "./en/choice.ts";
import { conversationTexts } from "./en/conversation.ts";
import { copyTexts } from "./en/copy.ts";
import { creditTexts } from "./en/credit.ts";
import { decisionTexts } from "./en/decisions.ts";
import { fixedTexts } from "./en/fixed.ts";
import { goodsTexts } from "./en/goods.ts";
import { guidedTexts } from "./en/guided.ts";
import { mailTexts } from "./en/mail.ts";
import { ownActionTexts } from "./en/own-actions.ts";
import { policyTexts } from "./en/policy.ts";
import { requestTexts } from "./en/requests.ts";
import { returnTexts } from "./en/returns.ts";
import { statementTexts } from "./en/statement.ts";
import { stepTexts } from "./en/steps.ts";
import { termTexts } from "./en/terms.ts";

export const en = {
  ...adjustmentTexts,
  ...assistantTexts,
  ...byMailTexts,
  ...cardTexts,
  ...choiceTexts,
  ...conversationTexts,
  ...copyTexts,
  ...creditTexts,
  ...decisionTexts,
  ...fixedTexts,
  ...goodsTexts,
  ...guidedTexts,
  ...mailTexts,
  ...ownActionTexts,
  ...policyTexts,
  ...requestTexts,
  ...returnTexts,
  ...statementTexts,
  ...termTexts,
  ...stepTexts,
};

export type Texts = Record<keyof typeof en, string>;
