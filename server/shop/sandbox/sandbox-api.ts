import type { Policy, PolicyVersion } from "../../../schema/domain/policy.ts";
import { fail, ok } from "../../../schema/result.ts";
import type { EntryRow } from "../../../schema/tables/shop/ledger.ts";
import type { ShopApi } from "../../ports/shop-api.ts";
import type { KnowledgeApi } from "../articles/answers/knowledge.ts";
import { recordUsage } from "../chats/chat-reports.ts";
import type { ShopContext } from "../context.ts";
import { impersonate } from "../identity/customers.ts";
import { Asks } from "../ledger/asks.ts";
import { Assessor } from "../ledger/assessor.ts";
import { entryByKey, updateEntry } from "../ledger/entries.ts";
import { OrderQueue } from "../ledger/order-queue.ts";
import { awaitsGoods } from "../ledger/schedule.ts";
import { queueStatus } from "../tickets/queue.ts";
import { stepsAhead } from "../trips/steps.ts";
import { needsTrip, newTrip } from "../trips/trip.ts";
import { rehearse } from "./rehearsal.ts";

/** The calls that a sandbox passes on. None may store anything. */
export type RealReads = Pick<ShopApi, "beginTurn" | "queueStatus"> & { knowledge(policy: Policy): KnowledgeApi };

interface Stage {
  id: string;
  email: string | null;
  terms: PolicyVersion;
}

const nothing = async (): Promise<void> => {};

/** The Shop as a sandbox sees it. Every method is listed, so a new one cannot reach the real Shop by default. */
export function sandboxApi(context: ShopContext, real: RealReads, { id, email, terms }: Stage): ShopApi {
  const { db, now } = context.platform;
  const assessor = new Assessor(context, { current: () => terms });
  const onBooks = <Value>(step: () => Value): Value => rehearse(context, id, step);

  /** Stands in for the write to the source, which always succeeds. */
  function simulate(claimed: EntryRow): EntryRow {
    const returnState = awaitsGoods(claimed) ? "open" : null;
    const outcome = { status: "succeeded", reference: "simulated", returnState, revision: 1, checkAt: null } as const;
    // No label is bought, and with no due time nothing is mailed.
    const trip = needsTrip(claimed.action) ? newTrip(claimed.action, terms.policy, now(), false) : null;
    return updateEntry(db, entryByKey(db, claimed.key) ?? claimed, { ...outcome, trip });
  }

  // No wake-up is armed for rows that are rolled back, and no real Confirm waits in this queue.
  const asks = new Asks(
    { ...context, rearm: () => {} },
    {
      assessor,
      queue: new OrderQueue(),
      isPaused: () => false,
      onBooks,
      stepsFor: (action) => stepsAhead(action, terms.policy, now(), false),
      send: async (claimed) => onBooks(() => simulate(claimed)),
    },
  );

  return {
    beginTurn: async (knownVersion, _modelFor, _chat, knownTitles) => ({
      // The live budget, so that no draft can spend past it.
      ...(await real.beginTurn(knownVersion, undefined, undefined, knownTitles)),
      policy: knownVersion === terms.version ? null : terms,
    }),
    endTurn: async (report) => void context.platform.transaction(() => recordUsage(context, report)),
    sendCode: async () => fail("mail_unavailable", "The playground sends no mail."),
    checkCode: async () => fail("invalid_code", "The playground sends no codes."),
    recogniseCode: async () => null,
    checkIdentityToken: async () => ok(email ? { customer: impersonate(context, email) } : { customer: null, email }),
    noteContact: async () => ok(null),
    ...real.knowledge(terms.policy),
    assess: (requester, order, request) => asks.assess(requester, order, request),
    preview: (requester, order, request) => asks.preview(requester, order, request),
    withChoice: (requester, assessment, order) => asks.withChoice(requester, assessment, order),
    assessAs: (requester, caseId, kind) => asks.assessAs(requester, caseId, kind),
    quote: (order, request) => asks.quote(order, request),
    books: async (order) => onBooks(() => assessor.books(order)),
    execute: (key, confirmation) => asks.execute(key, confirmation),
    queueStatus: async () => {
      const { staffed } = await real.queueStatus(null, null);
      return { ...queueStatus(context, terms.policy, null, staffed), contact: null };
    },
    openTicket: async (referral) => referral.id,
    history: async () => undefined,
    noteChargeback: nothing,
    addEvidence: nothing,
    reconsider: async () => [],
    mailMissed: nothing,
    mailTerms: async () => ({ mode: terms.policy.mail, canLink: false }),
    mailReply: nothing,
    mailCard: nothing,
    draftWaits: nothing,
    draftEnded: nothing,
    admitLinkHolder: async () => null,
    identifyTicket: nothing,
    withdrawTicket: nothing,
  };
}
