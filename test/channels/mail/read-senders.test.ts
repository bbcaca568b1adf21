import { describe, expect, test } from "vitest";
import { readMail } from "../../../server/channels/mail/read/read-mail.ts";
import { OPTIONS, parts, read, SHOP } from "../../support/read-mails.ts";

describe("the sender", () => {
  const PASS = "dmarc=pass (p=REJECT sp=REJECT) header.from=example.com";

  test.each([
    [
      "passed",
      [`mx.shop.example; dkim=pass header.b="a/b"; spf=pass (ok (really)) smtp.mailfrom=a@example.com;\r\n ${PASS}`],
    ],
    ["passed", [`MX.Shop.Example 1; ${PASS}`, "mx.shop.example; dmarc=fail header.from=example.com"]],
    ["failed", ["mx.shop.example; dmarc=fail header.from=example.com", `mx.shop.example; ${PASS}`]],
    [
      "passed",
      ["mx.shop.example; dkim=pass (1024-bit key; unprotected); dmarc=pass(p=NONE)  header.from=example.com;"],
    ],
    ["passed", ['mx.shop.example; dmarc=pass reason="aligned; by DKIM" header.from="example.com"']],
    ["unproved", ["mx.shop.example; x-ptr=pass", `mx.shop.example; ${PASS}`]],
    ["unproved", []],
    ["unproved", ["other.example; none", `mx.shop.example; ${PASS}`]],
    ["unproved", [`mx.shop.example.other.example; ${PASS}`]],
    ["unproved", ["mx.shop.example; spf=pass smtp.mailfrom=example.com; dkim=pass header.d=example.com"]],
    ["unproved", ["mx.shop.example; dmarc=bestguesspass header.from=example.com"]],
    ["unproved", ["mx.shop.example; dmarc=pass header.from=example.com.other.example"]],
    ["unproved", [`mx.shop.example; spf=pass (${PASS}); dmarc=none header.from=example.com`]],
    ["unproved", [`mx.shop.example; spf=pass smtp.mailfrom=";dmarc=pass header.from=example.com "@other.example`]],
    ["unproved", [`mx.shop.example; spf=pass (domain of ");dmarc=pass header.from=example.com ("@other.example)`]],
    ["unproved", [`spf=pass smtp.mailfrom=example.com;${PASS}`]],
  ])("is %s under %j", async (proof, results) => {
    expect((await read("Hello", { "Authentication-Results": results })).proof).toBe(proof);
  });

  test("no verdict is believed without authServer, and Microsoft's needs no name", async () => {
    const fields = {
      "Authentication-Results":
        "spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=example.com;dmarc=pass action=none header.from=example.com;compauth=pass",
    };

    expect((await read("Hello", fields, { authServer: undefined })).proof).toBe("unproved");
    expect((await read("Hello", fields, { authServer: "mx.microsoft.com" })).proof).toBe("passed");
  });

  test.each([
    [{ From: "a@example.com, b@example.com" }, "several_senders"],
    [{ From: ["a@example.com", "b@example.com"] }, "several_senders"],
    [{ "From ": "b@example.com" }, "several_senders"],
    [{ From: "<a@example.com> <b@example.com>" }, "several_senders"],
    [{ From: "Sample, A <A@Example.com>" }, "passed"],
    [{ From: '"b@example.com" <a@example.com>' }, "passed"],
    [{ From: "a@example.com <a@example.com>" }, "passed"],
  ])("%j is %s", async (fields, proof) => {
    const mail = await read("Hello", { ...fields, "Authentication-Results": `mx.shop.example; ${PASS}` });

    expect(mail.proof).toBe(proof);
    if (proof === "passed") expect(mail.from.address).toBe("a@example.com");
  });

  test.each([
    [{ From: "care@shop.example", "X-Original-Sender": "a@example.com" }, "a@example.com", false],
    [{ From: "care@shop.example", "X-Original-From": "wordpress@shop.example" }, "b@example.com", true],
    [{ From: "care@shop.example" }, "b@example.com", true],
    [{ From: SHOP, "Feedback-ID": "1:2:3" }, "b@example.com", true],
    [{ From: "no-reply@shop.example", "Feedback-ID": "1:2:3" }, "b@example.com", true],
    [{ From: "no-reply@shop.example", "Reply-To": undefined }, "no-reply@shop.example", true],
    [{ From: "wordpress@shop.example", "X-Original-From": "a@example.com" }, "b@example.com", true],
  ])("a mail that %j passes on is from %s, and is never proved", async (fields, address, isFromForm) => {
    const passed = { "Authentication-Results": "mx.shop.example; dmarc=pass header.from=shop.example" };
    const mail = await read(
      "Hello",
      { ...passed, "Reply-To": "b@example.com", ...fields },
      { lists: ["care@shop.example"] },
    );

    expect(mail).toMatchObject({ from: { address }, proof: "unproved", isFromForm, automatic: null });
  });

  test("a person's mail cannot name another sender", async () => {
    const others = {
      "Reply-To": "b@example.com",
      "X-Original-From": "b@example.com",
      "X-Original-Sender": "b@example.com",
    };

    expect(await read("Hello", others)).toMatchObject({ from: { address: "a@example.com" }, isFromForm: false });
  });

  test("the shop's own list is no list mail, and its pass does not prove the author", async () => {
    const list = {
      "List-Id": "<help.shop.example>",
      Precedence: "list",
      "List-Unsubscribe": "<mailto:leave@shop.example>",
    };
    const rewritten = {
      ...list,
      From: `A via Help <${SHOP}>`,
      "X-Original-From": "Sample A <a@example.com>",
      "Authentication-Results": "mx.shop.example; dmarc=pass header.from=shop.example",
    };

    expect((await read("Hello", list)).automatic).toBeNull();
    expect(
      (await read("Hello", { "List-Id": "Care <care.shop.example>" }, { lists: ["care@shop.example"] })).automatic,
    ).toBeNull();
    expect(await read("Hello", rewritten)).toMatchObject({
      from: { address: "a@example.com" },
      proof: "unproved",
      automatic: null,
    });
    expect((await read("Away", { ...list, "Auto-Submitted": "auto-replied" })).automatic.kind).toBe("auto_reply");
  });
});

test.each([
  [{ "Auto-Submitted": "no" }, undefined],
  [{ "X-Auto-Response-Suppress": "OOF" }, undefined],
  [{ From: "Sample Postmaster Fan <fan@example.com>" }, undefined],
  [{ "Feedback-ID": "i0a1b2c3d:Fastmail" }, undefined],
  [{ "Feedback-ID": "1234567:user:proton" }, undefined],
  [{ "Feedback-ID": "1.eu-west-1.abc=:AmazonSES", "In-Reply-To": "<sent@shop.example>" }, undefined],
  [{ "List-Unsubscribe": "<https://relay.example/u>", "User-Agent": "Mozilla Thunderbird" }, undefined],
  [{ "List-Unsubscribe": "<https://relay.example/u>", "X-Mailer": "iPhone Mail (23A341)" }, undefined],
  [{ "X-MS-Exchange-Inbox-Rules-Loop": SHOP, "Auto-Submitted": "auto-generated" }, undefined],
  [{ To: "care@shop.example", "X-Auto-Response-Suppress": "DR, OOF, AutoReply" }, undefined],
  [{ To: "care@shop.example", "X-Auto-Response-Suppress": "All" }, "auto_reply"],
  [{ "X-MS-Exchange-Inbox-Rules-Loop": [SHOP, "a@example.com"], "Auto-Submitted": "auto-generated" }, "auto_reply"],
  [{ "X-MS-Exchange-Inbox-Rules-Loop": SHOP, "Auto-Submitted": "auto-replied" }, "auto_reply"],
  [{ "Feedback-ID": "i0a1b2c3d:Fastmail", "Auto-Submitted": "auto-replied" }, "auto_reply"],
  [{ "List-Unsubscribe": "<https://news.example/u>" }, "list"],
  [
    { "List-Unsubscribe": "<https://news.example/u>", From: "noreply@news.example", "Reply-To": "hi@news.example" },
    "list",
  ],
  [{ "List-Id": "<talk.other.example>", "In-Reply-To": "<a@other.example>" }, "list"],
  [{ From: SHOP, "Reply-To": "help+0123@shop.example" }, "own"],
  [{ From: SHOP, "Reply-To": "a@example.com", "X-Handrail-Mail": "1" }, "own"],
  [{ "Auto-Submitted": "auto-generated" }, "auto_reply"],
  [{ "Auto-Submitted": "auto-replied", "Return-Path": "<>" }, "auto_reply"],
  [{ "X-Auto-Response-Suppress": "DR, OOF, AutoReply" }, "auto_reply"],
  [{ "X-MS-Exchange-Inbox-Rules-Loop": "a@example.com" }, "auto_reply"],
  [{ "X-Apple-Action": "VACATION" }, "auto_reply"],
  [{ Precedence: "bulk" }, "list"],
  [{ "List-Id": "<news.other.example>" }, "list"],
  [{ "Feedback-ID": "1:2:3" }, "list"],
  [{ From: "MAILER-DAEMON@example.com (Mail Delivery System)" }, "bounce"],
  [{ From: "Mail Delivery Subsystem <MAILER-DAEMON>" }, "bounce"],
  [{ "Return-Path": "<>" }, "auto_reply"],
  [{ Subject: "Automatic reply: My mug" }, "auto_reply"],
  [{ Subject: "=?utf-8?Q?R=C3=A9ponse_automatique=C2=A0:_My_mug?=" }, "auto_reply"],
  [{ Subject: "Out of Office: My mug", "In-Reply-To": "<sent@shop.example>" }, "auto_reply"],
  [{ Subject: "Out of office: please hold my parcel" }, undefined],
  [{ Subject: "Re: Automatic reply: My mug", "In-Reply-To": "<sent@shop.example>" }, undefined],
  [{ Subject: "Automatic reply was no help" }, undefined],
  [{ "X-Failed-Recipients": "a@example.com" }, "bounce"],
  [{ From: "Shop <Help+tag@shop.example>" }, "own"],
  [{ "X-Handrail-Mail": "1" }, "own"],
])("a mail with %j is %s", async (fields, kind) => {
  expect((await read("Hello", fields, { lists: ["care@shop.example"] })).automatic?.kind).toBe(kind);
});

test.each([
  ["failed", "bounce"],
  ["delayed", "delay"],
])("a report that a mail has %s names it, its address and the cause", async (action, kind) => {
  const status = `Final-Recipient: rfc822; A@example.com\r\nAction: ${action}\r\nDiagnostic-Code: smtp; 550 5.1.1 No such\r\n user`;
  const list = [
    ["text/plain", "Sorry."],
    ["message/delivery-status", status],
    ["text/rfc822-headers", "Message-ID:\r\n <sent@shop.example>"],
  ];

  expect(await readMail(parts("report; report-type=delivery-status", list), OPTIONS)).toMatchObject({
    automatic: { kind },
    bounce: { messageIds: ["<sent@shop.example>"], recipients: ["a@example.com"], cause: "550 5.1.1 No such user" },
  });
});

test("a bounce that is no report names the address in its text", async () => {
  const text = `Your mail from ${SHOP} was refused. Ask postmaster@mx.example.com.\n\n<A@example.com>: 550 No such user`;

  expect((await read(text, { From: "MAILER-DAEMON@mx.example.com" })).bounce.recipients).toEqual(["a@example.com"]);
});

test("a refusal that is wrapped is read to its end", async () => {
  const text = "a@example.com\n    host mx.example.com: 550 Not taken:\n    the mailbox is full\n\nA copy follows.";

  expect((await read(text, { "X-Failed-Recipients": "a@example.com" })).bounce.cause).toBe(
    "550 Not taken: the mailbox is full",
  );
});

test.each(["<>", "<MAILER-DAEMON@example.com>"])("a note of absence from the path %s is no bounce", async (path) => {
  const away = { "Return-Path": path, "In-Reply-To": "<sent@shop.example>" };

  expect(await read("I am away. Ask b@example.com, at 450 Main Street.", away)).toMatchObject({
    automatic: { kind: "auto_reply" },
    bounce: null,
  });
  expect((await read("Not delivered to b@example.com", { "Return-Path": path })).automatic.kind).toBe("bounce");
});
