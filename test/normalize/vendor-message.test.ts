import { expect, test } from "vitest";
import { networkCause, secretsIn, vendorMessage } from "../../server/normalize/vendor-message.ts";

test.each([
  [
    { statusCode: 403, name: "validation_error", message: "The domain is not verified." },
    "The domain is not verified.",
  ],
  [{ error: { type: "card_error", code: "x", message: "No such charge" } }, "No such charge"],
  [{ error: "invalid_client", error_description: "Unknown client" }, "invalid_client; Unknown client"],
  [
    { error: "RecordInvalid", details: { requester: [{ description: "Is suspended" }] } },
    "RecordInvalid; requester: Is suspended",
  ],
  [{ errors: { zip: ["is not valid"] } }, "zip: is not valid"],
  [{ errors: [{ message: "Throttled", path: ["order"] }], data: { note: "private" } }, "Throttled"],
  [{ message: "<p>The card&#039;s bank refused</p>" }, "The card's bank refused"],
  ["channel_is_archived", "channel_is_archived"],
  ["<html><style>a{}</style><title>502 Bad Gateway</title><body>nginx</body></html>", "502 Bad Gateway"],
  ["two\r\n\u001b[2Jlines", "two [2Jlines"],
  ["550 <sample-a@example.com>: no such user", "550 <…@example.com>: no such user"],
  ["Invalid API Key provided: sk_live_****abcd", "Invalid API Key provided: [hidden]"],
  [{ id: "1001", email: "sample-a@example.com" }, null],
  [" ", null],
  [null, null],
])("the message of %j", (body, message) => {
  expect(vendorMessage(body, [])).toBe(message);
});

test("a secret is hidden whole, decoded, encoded for a URL, and where the message is cut", () => {
  const basic = btoa("ck_sample:cs/sample+1");
  const secrets = secretsIn({ Authorization: `Basic ${basic}`, Accept: "application/json" });
  expect(vendorMessage(`Basic ${basic} ck_sample cs%2Fsample%2B1 application/json`, secrets)).toBe(
    "Basic [hidden] [hidden] [hidden] application/json",
  );
  expect(vendorMessage(`${"x".repeat(394)} cs/sample+1`, secrets)).toBe(`${"x".repeat(394)} [hidd…`);
});

test("a network failure is named by its code alone", () => {
  const cause = Object.assign(new Error("https://example.com/?key=secret"), { code: "CERT_HAS_EXPIRED" });
  expect(networkCause(new TypeError("fetch failed", { cause }))).toBe(" (CERT_HAS_EXPIRED)");
  expect(networkCause(new Error("secret"))).toBe("");
});
