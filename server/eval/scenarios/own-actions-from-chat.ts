import type { ScenarioFile } from "../../../schema/config/scenario.ts";
import { toDecimal } from "../../../schema/domain/currency.ts";
import type { EventOf, StoredEvent } from "../../../schema/domain/events.ts";
import type { OwnInput } from "../../../schema/domain/own-actions/terms.ts";
import type { OwnActions } from "../../ports/own-action.ts";

type Clean = (text: string) => string;

export function ownCards(events: StoredEvent[]): EventOf<"proposal">[] {
  return events.filter((event) => event.type === "proposal").filter(({ own }) => own);
}

/** What was typed into fields that would take any other text as well. */
export function freeTexts(events: StoredEvent[], declared: OwnActions): string[] {
  return ownCards(events).flatMap(({ actionId = "", own }) =>
    (own?.values ?? []).flatMap(({ name, value, choice }) => {
      const field = declared.get(actionId)?.input[name];
      const isBound = field?.type === "string" && (field.enum ?? field.format ?? field.pattern);
      return typeof value === "string" && choice === undefined && !isBound ? value : [];
    }),
  );
}

export function cleanInput({ own }: Pick<EventOf<"proposal">, "own">, clean: Clean): OwnInput {
  const values = own?.values ?? [];
  return Object.fromEntries(values.map(({ name, value }) => [name, typeof value === "string" ? clean(value) : value]));
}

/** The declarations of the actions that a chat proposed, with the answers that the shop gave then, and no address or key. */
export function actionsIn(
  events: StoredEvent[],
  declared: OwnActions,
  clean: Clean,
): NonNullable<ScenarioFile["actions"]> {
  const latest = new Map(ownCards(events).map((card) => [card.actionId ?? "", card]));
  return [...latest].flatMap(([id, card]) => {
    const action = declared.get(id);
    if (!action) return [];
    const { title, description, input, confirm, order, maxPerCustomer, distinct } = action;
    const values = cleanInput(card, clean);
    const chosen = (card.own?.values ?? []).flatMap(({ name, choice }) =>
      choice === undefined ? [] : [[name, [{ value: values[name], label: clean(choice) }]]],
    );
    const receipt = events.filter((event) => event.type === "receipt").findLast(({ actionId }) => actionId === id);
    return {
      ...{ id, title, description, input, confirm, order, maxPerCustomer, distinct },
      ...(chosen.length > 0 && { choices: Object.fromEntries(chosen) }),
      ...(card.amount && { quote: { amount: toDecimal(card.amount), currency: card.amount.currency } }),
      answers: receipt?.status,
    };
  });
}
