import { ACCOUNT_ADDRESS } from "../../../server/eval/retail/account-address.ts";
import type { RetailData } from "../../../server/eval/retail/data.ts";
import { startErp } from "../../stand-ins/own-actions.ts";
import { ofType } from "../../support/customer.ts";
import { Check } from "./check.ts";
import { callTools, withRetailShop } from "./shop.ts";
import { ACCOUNT_TOOL, type Task } from "./tasks.ts";

/** Each change of an account's address, through an own action that is declared as a shop would. */
export async function replayAccountMoves(data: RetailData, tasks: Task[]): Promise<Check> {
  const arrived = new Check("modify_user_address arrives as expected");
  const erp = await startErp();
  const actions = [erp.declare(ACCOUNT_ADDRESS.id, ACCOUNT_ADDRESS)];
  for (const { id, accountMoves } of tasks.filter((task) => task.accountMoves.length > 0)) {
    await withRetailShop(
      data,
      async (handrail) => {
        const { policy } = (await handrail.staff.get("/v1/policy")).body;
        policy.specialists[0].tools.push(ACCOUNT_TOOL);
        await handrail.staff.changePolicy({
          specialists: policy.specialists,
          actions: { [ACCOUNT_ADDRESS.id]: "automatic" },
        });
        for (const { email, input } of accountMoves) {
          erp.reset();
          const chat = await handrail.signedIn(email);
          await callTools(handrail, chat, policy.specialists[0].id, [[ACCOUNT_TOOL, input]]);
          const unconfirmed = erp.runs.length;
          const receipt = ofType(await chat.confirm(), "receipt").at(-1)?.status;
          const sent = erp.runs.map((run) => ({ email: run.customer.email, input: run.input }));
          const expected = { unconfirmed: 0, receipt: "succeeded", sent: [{ email: email.toLowerCase(), input }] };
          arrived.record(`Task ${id}`, { unconfirmed, receipt, sent }, expected);
        }
      },
      { actions },
    );
  }
  await erp.close();
  return arrived;
}
