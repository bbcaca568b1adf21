/** Words of mood, pleading and grammar, which would fit any ticket at all. */
const EMPTY_WORDS = new Set(
  `a about above accordingly action agent an and angry annoyed any appropriate appropriately are as asap assist
  assistance at attention be been being but buyer can cannot care case chat check client complained complaining
  complains complaint concern conversation could customer customers deal details disappointed dissatisfied do does
  escalate escalated escalating escalation experience extremely fix follow for frustrated furious further general get
  handle happy has have having he help her here him his human i immediately in into investigate is issue issues it its
  just kindly know look mad matter me might misc more my n na necessary need needed needs no none not nothing now null
  of on or order other our out over please problem problems quite really reason require required requires resolution
  resolve review s satisfied see seems she should situation so some somebody someone something soon sort staff support
  sure t take tbd team thank thanks that the their them there they thing this to todo trouble unable unclear undefined
  unhappy unknown unsatisfied unspecified up upset urgent urgently us user very want wants was we went what whatever
  with wrong you`.split(/\s+/),
);

/**
 * True when a text holds no word that tells a person anything. Length is no test: "Charged twice" is a diagnosis, and
 * so is a sentence in a language that this list does not know.
 */
export function isVague(text: string): boolean {
  // "Wrong order" is made of two empty words, yet names a fault.
  if (/\bwrong order\b/i.test(text)) return false;
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).every((word) => EMPTY_WORDS.has(word));
}

const MOOD_OR_DOUBT =
  /^(?:ang(?:ry|er)|annoy|frustrat|furious|upset|unhappy|mad$|irate|irritat|agitat|rude|shout|swear|yell|hostile|impatien|disappoint|dissatisf|emotion|sentiment|mood|confiden|unsure|sure$|uncertain|certain$|doubt)/;

const PADDING = new Set(
  `ability able about all am answer appears at because becoming best better caps clearly correct correctly enough feel
  feeling feels getting high highly how increasingly language level low m negative only own percent proceed reply
  request respond response right score seem sounds strong tone too using would`.split(/\s+/),
);

/** True when a text speaks of the customer's mood or the writer's confidence, and of nothing else. */
export function isMoodOrDoubt(text: string): boolean {
  const said: string[] = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  // A number of one or two digits is a score, where a longer one is an order.
  const rest = said.filter((word) => !MOOD_OR_DOUBT.test(word));
  return (
    rest.length < said.length && isVague(rest.filter((word) => !PADDING.has(word) && !/^\d\d?$/.test(word)).join(" "))
  );
}
