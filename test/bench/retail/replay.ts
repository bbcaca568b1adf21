import type { RetailData } from "../../../server/eval/retail/data.ts";
import { ofType } from "../../support/customer.ts";
import type { Handrail } from "../../support/handrail.ts";
import { replayAccountMoves } from "./account.ts";
import { Check } from "./check.ts";
import { callTools, MISSING_ORDER, withRetailShop } from "./shop.ts";
import type { Step, Task } from "./tasks.ts";

/** Makes the call in a new chat, taps Confirm on whatever is proposed, and tells what came of it. */
async function attempt(handrail: Handrail, email: string, { specialist, tool, input }: Step, orderId: string) {
  const { orderApi } = handrail;
  const before = orderApi.requests.length;
  const chat = await handrail.signedIn(email);
  const [result] = await callTools(handrail, chat, specialist, [[tool, { order_id: orderId, ...input }]]);
  const sent = () =>
    orderApi.requests
      .slice(before)
      .filter(({ method }) => method === "POST")
      .map(({ path, body }) => {
        const { key: _key, ...rest } = body as Record<string, unknown>;
        return { path: decodeURIComponent(path), body: rest };
      });
  const unconfirmed = sent().length;
  const proposal = await chat.last("proposal");
  let receipt = null;
  if (proposal) {
    receipt = ofType(await chat.confirm(), "receipt").at(-1)?.status ?? null;
  }
  return { error: result.error ?? null, proposed: Boolean(proposal), unconfirmed, sent: sent(), receipt };
}

/** Each action is tried by another customer and then by the order's owner, on books that no other task has touched. */
export async function replayTasks(data: RetailData, tasks: Task[]): Promise<Check[]> {
  const names = new Set(tasks.flatMap(({ steps }) => steps.map(({ name }) => name)));
  const arrived = new Map([...names].sort().map((name) => [name, new Check(`${name} arrives as expected`)]));
  const refused = new Check("An exchange that the shop refuses ends as a failed receipt and a ticket");
  const foreign = new Check("Another customer gets what a missing order gets, and nothing is sent");
  const books = new Check("Tasks whose books hold their order actions and no others");
  const users = Object.values(data.users);

  async function replay(handrail: Handrail, { id, steps }: Task) {
    for (const step of steps) {
      const { order, write, name } = step;
      const label = `Task ${id}, ${name} on ${order.order_id}`;
      const owner = users.findIndex(({ user_id }) => user_id === order.user_id);
      const stranger = users[(owner + 1) % users.length].email;

      const missing = await attempt(handrail, stranger, step, MISSING_ORDER);
      const error = { ...missing.error, code: "not_found" };
      const nothing = { error, proposed: false, unconfirmed: 0, sent: [], receipt: null };
      foreign.record(label, await attempt(handrail, stranger, step, order.order_id), nothing);

      if (step.unaffordable) handrail.orderApi.failWrites("refuse");
      const outcome = await attempt(handrail, users[owner].email, step, order.order_id);
      const sent = [{ path: `/orders/${order.order_id}/${write.kind}`, body: write.body }];
      const done = { error: null, proposed: true, unconfirmed: 0, sent, receipt: "succeeded" };
      if (step.unaffordable) {
        const tickets = (await handrail.staff.tickets()).map(({ handoff }) => handoff.reason);
        refused.record(label, { ...outcome, tickets }, { ...done, receipt: "failed", tickets: ["source_failure"] });
      } else {
        arrived.get(name).record(label, outcome, done);
      }
    }
    books.record(
      `Task ${id}`,
      handrail.orderApi.writes.map(({ orderId, kind }) => [orderId, kind]),
      steps.filter(({ unaffordable }) => !unaffordable).map(({ order, write }) => [order.order_id, write.kind]),
    );
  }

  const acting = tasks.filter(({ steps }) => steps.length > 0);
  for (const task of acting) await withRetailShop(data, (handrail) => replay(handrail, task));

  console.log(`${tasks.length} tasks, ${acting.length} with an order action`);
  for (const name of new Set(tasks.flatMap(({ leftOut }) => leftOut))) {
    const ids = tasks.flatMap(({ id, leftOut }) => leftOut.filter((other) => other === name).map(() => id));
    console.log(`Not replayed: ${name}, ${ids.length} times (tasks ${[...new Set(ids)].join(", ")})`);
  }
  return [...arrived.values(), await replayAccountMoves(data, tasks), refused, foreign, books];
}
