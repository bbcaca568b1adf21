import { z } from "zod";
import type { BuiltInKind } from "../../../schema/domain/action.ts";
import { moneySchema } from "../../../schema/domain/money.ts";
import type { Order, Units } from "../../../schema/domain/order.ts";
import type { GuidedTask } from "../../../schema/stored/guided-state.ts";
import { isPossible } from "../../actions/behaviours.ts";
import { TRAITS, takesOff, toolOf } from "../../actions/traits.ts";
import { unitsOf } from "../../rules/claims.ts";
import { sureRefusal } from "../../rules/foresight.ts";
import type { GuidedTurn } from "../guided-turn.ts";
import { offerPerson } from "../menu.ts";
import { mentionRequest, remediesAmong, requestsOn } from "../requests.ts";
import { bestMatch, singular, words } from "../words.ts";
import { offerChanges } from "./change.ts";
import type { OpenOrder } from "./order.ts";
import type { Guesser, ReplyReader } from "./step.ts";

const lookupSchema = z.object({
  lines: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      claimable: z.int(),
      price: moneySchema.nullable(),
      paidEach: moneySchema.optional(),
      digital: z.boolean().optional(),
    }),
  ),
});
type LookedUpLine = z.infer<typeof lookupSchema>["lines"][number];

const EVERYTHING = /^(?:all|both|everything|(?:the )?(?:whole|entire) order)(?: of (?:them|it)| items)?(?: please)?$/;
const NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const LIST_WORDS = new Set([...NUMBER_WORDS, ..."a an the my of x all both just only please".split(" ")]);

/** Settles which units are meant, among those that have had no remedy. Null: the turn has been answered. */
export async function needItems(
  turn: GuidedTurn,
  task: GuidedTask,
  opened: OpenOrder,
  kind: BuiltInKind,
): Promise<Units[] | null> {
  if (task.lines) return task.lines;
  const { order } = opened;
  const requests = remediesAmong(await requestsOn(turn, order));
  const open = requests.filter(({ next }) => next !== null);
  // These are counted in, as a number up to theirs is that request again.
  const underWay = open.flatMap(({ state, receivedAt, lines }) => (state === "under_way" || receivedAt ? lines : []));
  const unclaimed = (await allLines(turn, opened))
    .filter(({ claimable, digital }) => claimable > 0 && !(digital && TRAITS[kind].pays === "on_arrival"))
    .map(({ id, name, claimable, price, paidEach }) => ({
      id,
      name,
      price: paidEach ?? price,
      quantity: claimable + unitsOf(id, underWay),
    }));
  if (unclaimed.length === 0) {
    for (const request of requests.filter(({ state, next }) => next || state === "done")) mentionRequest(turn, request);
    offerChanges(turn, task, isPossible("cancel", order) ? ["cancel"] : [], "guided.items.none", {
      order: order.number,
    });
    return null;
  }
  // Staff may yet make an exception for a line that they have been asked about.
  const asked = open.flatMap(({ lines }) => lines);
  const refused = mentionRefusals(
    turn,
    order,
    kind,
    unclaimed.filter(({ id }) => unitsOf(id, asked) === 0),
  );
  const lines = unclaimed.filter(({ id }) => !refused.includes(id));
  const [first] = lines;
  if (!first) {
    offerPerson(turn, "guided.proposal.secondLook");
    return null;
  }
  if (unclaimed.length === 1 && first.quantity === 1) {
    turn.mention("guided.items.only", { item: first.name, order: order.number });
    task.lines = [{ id: first.id, quantity: 1 }];
    return task.lines;
  }
  task.waitingFor = "items";
  turn.say(
    takesOff(kind) ? "guided.items.askRemove" : "guided.items.ask",
    { order: order.number },
    { type: "items", lines },
  );
  return null;
}

/** A tool's result holds only a part of a long order. */
async function allLines(turn: GuidedTurn, { order, orderId, run }: OpenOrder): Promise<LookedUpLine[]> {
  const { lines } = lookupSchema.parse(run.output);
  while (lines.length < order.lines.length) {
    const { output } = await turn.call("lookup_order", { order_id: orderId, from_line: lines.length + 1 });
    const more = lookupSchema.safeParse(output).data?.lines ?? [];
    if (more.length === 0) break;
    lines.push(...more);
  }
  return lines;
}

/** Says why the policy refuses some lines whatever the customer answers, and gives their ids. */
function mentionRefusals(
  turn: GuidedTurn,
  order: Order,
  kind: BuiltInKind,
  lines: { id: string; name: string }[],
): string[] {
  const refused = lines.flatMap((line) => {
    const decision = sureRefusal(turn.context, order, kind, line.id);
    return decision ? [{ ...line, ...decision }] : [];
  });
  for (const explanation of new Set(refused.map(({ explanation }) => explanation))) {
    const alike = refused.filter((line) => line.explanation === explanation);
    const items = alike.map(({ name }) => name).join(", ");
    turn.mention("guided.items.refused", { items, explanation });
    // No tool was called, and staff must still learn why the customer was turned away.
    const detail = `${items}: ${alike[0]?.detail}`;
    const attempt = { tool: toolOf(kind), orderId: order.number, outcome: "policy_denied", detail };
    turn.effects.push({ type: "note_attempt", attempt });
  }
  return refused.map(({ id }) => id);
}

/** As the tools take them. */
export function toItems(lines: Units[]): { line_id: string; quantity: number }[] {
  return lines.map(({ id, quantity }) => ({ line_id: id, quantity }));
}

export const readItems: ReplyReader = ({ answer }) => (answer.type === "items" ? { lines: answer.lines } : null);

/** Only a plain list ticks anything. A sentence names items for all sorts of reasons, as in "the mugs are fine". */
export const guessItems: Guesser = (text, prompt) => {
  if (prompt.type !== "items") return null;
  const { lines } = prompt;
  if (EVERYTHING.test(words(text).join(" "))) return { lines: lines.map(({ id, quantity }) => ({ id, quantity })) };

  const parts = text.split(/[,;&\n]|\band\b/i).filter((part) => part.trim());
  const listed = parts.flatMap((part) => {
    const [only] = lines.length === 1 && words(part).length === 1 && quantityIn(part) ? lines : [];
    const line = only ?? bestMatch(part, lines, ({ name }) => name);
    if (!line || !isJustNamed(part, line.name)) return [];
    const quantity = /\b(?:all|both)\b/i.test(part) ? line.quantity : (quantityIn(part, line.name) ?? 1);
    return quantity <= line.quantity ? [{ id: line.id, quantity }] : [];
  });
  const isList = listed.length > 0 && new Set(listed.map(({ id }) => id)).size === parts.length;
  if (isList) return { lines: listed };
  return lines.some((line) => bestMatch(text, [line], ({ name }) => name)) ? { lines: [] } : null;
};

function isJustNamed(text: string, name: string): boolean {
  const own = words(name).map(singular);
  return words(text).every((word) => own.includes(singular(word)) || LIST_WORDS.has(word) || /^\d+x?$/.test(word));
}

/** The first count in a text that is not part of the item's own name. */
function quantityIn(text: string, name = ""): number | undefined {
  const own = words(name);
  return words(text)
    .filter((word) => !own.includes(word))
    .map((word) => (/^\d+x?$/.test(word) ? Number.parseInt(word, 10) : NUMBER_WORDS.indexOf(word) + 1))
    .find((quantity) => quantity > 0);
}
