import type { ActionableAssessment } from "../../../schema/domain/decision.ts";
import type { LedgerEntry } from "../../../schema/domain/ledger.ts";
import type { CustomerRequest } from "../../../schema/domain/request.ts";
import type { Complaint, Matter } from "../../../schema/stored/complaint.ts";
import { itemsOf } from "../../actions/request-wording.ts";
import { TRAITS } from "../../actions/traits.ts";
import { overlap } from "../continuation.ts";
import { isFault } from "../money/shipping.ts";

// Which request each photo of a chat belongs to. No photo belongs to two, and one that belongs to none is "early".

export interface Photos {
  /** The oldest first. */
  ids: string[];
  /** The one that was last spoken of comes last. */
  complaints: Complaint[];
}

/** Those that have no photo matter only while they may be sent one. */
const KEPT_WITHOUT_PHOTOS = 12;

export function isSameMatter(a: Matter | null, b: Matter): boolean {
  return a !== null && a.order.source === b.order.source && a.order.id === b.order.id && overlap(a, b);
}

export function earlyPhotos({ ids, complaints }: Photos): string[] {
  return ids.filter((id) => !complaints.some(({ photoIds }) => photoIds.includes(id)));
}

export function ownPhotos({ complaints }: Photos, matter: Matter): string[] {
  return complaints.flatMap((complaint) => (isSameMatter(complaint.matter, matter) ? complaint.photoIds : []));
}

/**
 * What a request with no photo of its own is given: all that came early. Where one message holds several claims, the
 * first has taken those, and gives up one that it can spare.
 */
function photosToTake(photos: Photos, turnId: string | null): string[] {
  const early = earlyPhotos(photos);
  if (early.length > 0 || turnId === null) return early;
  const giver = photos.complaints.find((other) => other.matter && other.turnId === turnId && other.photoIds.length > 1);
  return giver?.photoIds.slice(-1) ?? [];
}

export function hasPhotoFor(photos: Photos, matter: Matter, turnId: string | null): boolean {
  return ownPhotos(photos, matter).length > 0 || photosToTake(photos, turnId).length > 0;
}

export function without(complaints: Complaint[], photoIds: string[]): Complaint[] {
  return complaints.map((each) => ({ ...each, photoIds: each.photoIds.filter((id) => !photoIds.includes(id)) }));
}

function pruned(photos: Photos, complaints: Complaint[]): Photos {
  const waiting = complaints.filter(({ matter, photoIds }) => matter && photoIds.length === 0);
  const kept = waiting.slice(-KEPT_WITHOUT_PHOTOS);
  return { ...photos, complaints: complaints.filter((each) => each.photoIds.length > 0 || kept.includes(each)) };
}

function describe(lines: { quantity: number; name: string }[], orderNumber: string): string {
  return `${itemsOf(lines)} on order ${orderNumber}`;
}

function useOfPhotos({ photo, action, alternatives = [] }: ActionableAssessment): Complaint["photo"] {
  if (photo || alternatives.some((option) => option.photo)) return "required";
  return isFault(action.reason) ? "welcome" : null;
}

/** Begins or continues the complaint that an assessment is of. A quote takes no photo, and changes no request. */
export function withComplaint(
  photos: Photos,
  assessment: ActionableAssessment,
  stage: Complaint["stage"],
  turnId: string | null,
): Photos {
  const { action, remedies = [] } = assessment;
  if (TRAITS[action.kind].claims !== "units") return photos;
  // A remedy may have been given where this chat did not hear of it.
  const all = photos.complaints.map((known) => {
    const hasNewLines = action.lines.some(({ id }) => !known.matter?.lines?.some((line) => line.id === id));
    const isAnswered = !hasNewLines && remedies.some((mark) => !known.remedies.includes(mark));
    return isAnswered ? { ...known, matter: isSameMatter(known.matter, action) ? null : known.matter } : known;
  });
  const earlier = all.filter(({ matter }) => isSameMatter(matter, action));
  const others = all.filter((known) => !earlier.includes(known));
  const own = earlier.flatMap(({ photoIds }) => photoIds);
  const isWithStaff = earlier.some((known) => known.stage === "with_staff");
  if (stage === "quoted" && (own.length > 0 || isWithStaff)) return pruned(photos, [...others, ...earlier]);

  const photo = useOfPhotos(assessment);
  const taken = stage !== "quoted" && photo && own.length === 0 ? photosToTake(photos, turnId) : [];
  const lines = action.lines.map(({ id, quantity }) => ({ id, quantity }));
  const complaint: Complaint = {
    matter: { order: action.order, kind: action.kind, lines },
    about: describe(action.lines, action.order.number),
    photoIds: [...own, ...taken],
    stage: isWithStaff ? "with_staff" : stage,
    photo,
    remedies,
    turnId: taken.length > 0 ? turnId : (earlier[0]?.turnId ?? null),
  };
  return pruned(photos, [...without(others, taken), complaint]);
}

/** The requests on these lines are over. With the entry that remedied them, their photos serve nothing more. */
export function withEnding(photos: Photos, ended: Matter, entryId: string | null): Photos {
  const complaints = photos.complaints.map((known): Complaint => {
    if (!isSameMatter(known.matter, ended) || (entryId && known.remedies.includes(entryId))) return known;
    return { ...known, stage: "proposed", matter: entryId ? null : known.matter };
  });
  return pruned(photos, complaints);
}

/** A request that staff had has ended with no remedy, so it waits for no photo. */
export function withClosed(photos: Photos, request: CustomerRequest): Photos {
  const known = photos.complaints.find(
    ({ matter }) => matter?.order.number === request.orderId && overlap(matter, request),
  );
  return known?.matter ? withEnding(photos, known.matter, null) : photos;
}

/** As `withEnding`. Staff who gave a remedy for a fault have also had the early photos before them. */
export function withEntry(photos: Photos, entry: LedgerEntry): Photos {
  const { id, source, orderId, kind, lines } = entry;
  if (entry.status === "failed" || entry.forReturn || lines.length === 0 || orderId === null) return photos;
  const isOnOrder = ({ matter }: Complaint): boolean =>
    matter?.order.source === source && matter.order.number === orderId && overlap(matter, entry);
  const known = photos.complaints.find(isOnOrder);
  const ended = known?.matter ? withEnding(photos, { order: known.matter.order, kind, lines }, id) : photos;
  const seen = entry.ticketId && known?.photo !== null && !known?.remedies.includes(id) ? earlyPhotos(photos) : [];
  return withSpent(ended, seen, describe(lines, orderId));
}

/** Sets photos aside as those of a request that is over. */
export function withSpent(photos: Photos, photoIds: string[], about: string): Photos {
  const spent: Complaint = {
    matter: null,
    about,
    photoIds,
    stage: "proposed",
    photo: null,
    remedies: [],
    turnId: null,
  };
  return pruned(photos, [...photos.complaints, spent]);
}
