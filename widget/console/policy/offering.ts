// An action that is on is offered only by a specialist that has its tool, and only where a source can carry it out.
import type { BuiltInKind } from "../../../schema/domain/action.ts";
import type { Specialist } from "../../../schema/domain/policy.ts";
import { BUILT_IN_KINDS, TRAITS, toolOf } from "../../../server/actions/traits.ts";
import { useResource } from "../core/resource.ts";
import type { Draft } from "./draft.ts";

export type SettableKind = Exclude<BuiltInKind, "refund">;

export const SETTABLE_KINDS = BUILT_IN_KINDS.filter(
  (kind): kind is SettableKind => TRAITS[kind].words.setting !== null,
);

export function holdersOf({ specialists }: Draft, kind: BuiltInKind): Specialist[] {
  return specialists.filter(({ tools }) => tools.includes(toolOf(kind)));
}

/**
 * The specialists that requests of this kind will reach: those that refund, and for what concerns a parcel on its way,
 * those that track or cancel it too. Failing that, the first that can read an order.
 */
export function suitedTo({ specialists }: Draft, kind: BuiltInKind): Specialist[] {
  const { changesParcel, goodsTravelBack, asks } = TRAITS[kind];
  const isAboutParcel = (changesParcel && !goodsTravelBack) || asks.length === 0;
  const signs = ["process_refund", ...(isAboutParcel ? ["cancel_order", "track_shipment"] : [])];
  const able = specialists.filter(({ tools }) => tools.includes("lookup_order"));
  const suited = able.filter(({ tools }) => tools.some((tool) => signs.includes(tool)));
  return suited.length > 0 ? suited : able.slice(0, 1);
}

/** The kinds that no order source can carry out. None until that is known. */
export function useUnsupported(): SettableKind[] {
  const able = useResource("/v1/policy/tools").data.value?.actions;
  return able ? SETTABLE_KINDS.filter((kind) => !able.includes(kind)) : [];
}
