import { expect, test } from "vitest";
import { COUNTRY_CODES, countryName, readCountry } from "../../schema/domain/country.ts";
import { readTypedCountry } from "../../server/actions/change-address/typed-country.ts";
import { isSamePlace } from "../../server/sources/same-place.ts";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { goingOn, lastResults, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();

const home = {
  name: "Sample Customer A",
  line1: "1 Sample Street",
  line2: "Flat 2",
  city: "Sampleton",
  region: "",
  postalCode: "10115",
  country: "DE",
};

async function propose(change, present = home) {
  const { order, chat } = await shop.customer({ status: "paid", address: present });
  shop.model.scriptRouter(routeTo("orders"));
  shop.model.script(
    goingOn(call("change_address", { order_id: order.id, address: { ...present, ...change } })),
    text("Noted."),
  );
  await chat.say("Please send it elsewhere");
  return { chat, proposal: await chat.last("proposal"), error: lastResults(shop.model.requests.at(-1))[0].error };
}

test.each([
  [{ country: "Narnia" }, "invalid_input", "address.country"],
  [{ country: "EU" }, "invalid_input", "address.country"],
  [{ name: "\u200b" }, "invalid_input", "address.name"],
  [{ line1: "-" }, "invalid_input", "address.line1"],
  [{ line1: "9 Other Road", postalCode: "" }, "invalid_input", "address.postalCode"],
  [{ country: "US" }, "invalid_input", "address.region"],
  [{}, "not_allowed", "already goes"],
  [{ line1: "1  sample street", postalCode: "１０１１５", country: "Deutschland" }, "not_allowed", "already goes"],
])("the model's %j makes no card", async (change, code, message) => {
  const { proposal, error } = await propose(change);
  expect([proposal, error]).toEqual([undefined, { code, message: expect.stringContaining(message), retryable: false }]);
});

test.each([
  ["DE", "Deutschland", "DE", false],
  ["Germany", "de", "Germany", false],
  ["DEU", "DEU", "DEU", false],
  ["DE", "Österreich", "AT", true],
])("an order to %s that moves to %s is sent as %s", async (present, typed, country, needsReview) => {
  const change = { name: "", line1: "9 Other\nRoad", line2: null, postalCode: "٢٠٠٩٥", country: typed };
  const { chat, proposal } = await propose(change, { ...home, country: present });
  const address = { ...home, line1: "9 Other Road", line2: "", postalCode: "20095", country };
  expect(proposal).toMatchObject({ address, needsReview });
  if (needsReview) return;
  await chat.confirm();
  expect(shop.handrail.orderApi.requests.findLast(({ method }) => method === "POST").body.address).toEqual(address);
});

test("a part is not asked for where the country or the order does without it", async () => {
  expect((await propose({ postalCode: "", country: "HK" })).proposal).toBeDefined();
  expect((await propose({ line1: "9 Other Road" }, { ...home, country: "US" })).proposal).toBeDefined();
});

test("every country on the list is read back from its code and from its name in each language", () => {
  expect(new Set(COUNTRY_CODES).size).toBe(252);
  expect(COUNTRY_CODES.filter((code) => readCountry(code) !== code)).toEqual([]);
  for (const language of ["en", "ar", "de", "es", "fr", "ja", "pt", "zh"]) {
    expect(COUNTRY_CODES.filter((code) => readTypedCountry(countryName(code, language)) !== code)).toEqual([]);
  }
  expect(["U.S.A.", "Nederland", "espana", "England"].map(readTypedCountry)).toEqual(["US", "NL", "ES", "GB"]);
});

test.each([
  [{ line2: "Flat 3" }, true],
  [{ postalCode: "10117" }, true],
  [{ line1: "9 Other Road" }, false],
  [{ city: "Otherton", postalCode: "20095" }, false],
])("after %j, that the company stays is %s", (change, stays) => {
  expect(isSamePlace(home, { ...home, ...change })).toBe(stays);
});
