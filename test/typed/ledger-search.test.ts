import { expect, test } from "vitest";
import { succeeded } from "../support/http.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();

test("the ledger finds an entry by its order's number or its customer's address, as staff type them", async () => {
  const { order, chat } = await shop.customerWithProposal({ id: "KT-007001" });
  await chat.confirm();
  const count = async (q) =>
    (await succeeded(shop.handrail.staff.get(`/v1/ledger?q=${encodeURIComponent(q)}`))).items.length;
  for (const q of ["kt7001", "\u200e#KT–007001.", "Bestellung KT-٧٠٠١", `Sample <${order.email.replace("@", "＠")}>`]) {
    expect([q, await count(q)]).toEqual([q, 1]);
  }
  for (const q of ["KT-700", "XY-7001", "#"]) expect([q, await count(q)]).toEqual([q, 0]);
});
