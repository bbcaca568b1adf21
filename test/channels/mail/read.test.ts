import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readMail } from "../../../server/channels/mail/read/read-mail.ts";

const SHOP = "help@shop.example";
const OPTIONS = { own: [SHOP], lists: [], authServer: "mx.shop.example" };
const REPLY = { Subject: "Re: My mug", "In-Reply-To": "<sent@shop.example>" };
const CARD = "4242 4242 4242 4242";

type Fields = Record<string, string | string[] | undefined>;

function raw(body: string | Buffer, fields: Fields = {}): Buffer {
  const all = {
    From: "Sample A <a@example.com>",
    To: SHOP,
    Subject: "My mug",
    "Content-Type": "text/plain; charset=utf-8",
    ...fields,
  };
  const lines = Object.entries(all).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => `${name}: ${value}\r\n`),
  );
  return Buffer.concat([Buffer.from(`${lines.join("")}\r\n`), Buffer.from(body)]);
}

function parts(type: string, list: [head: string, body: string][], fields: Fields = {}): Buffer {
  const body = `${list.map(([head, content]) => `--part\r\nContent-Type: ${head}\r\n\r\n${content}\r\n`).join("")}--part--\r\n`;
  return raw(body, { ...fields, "Content-Type": `multipart/${type}; boundary=part` });
}

const read = (body: string | Buffer, fields?: Fields, options = {}) =>
  readMail(raw(body, fields), { ...OPTIONS, ...options });

describe("quotes", () => {
  const OUTLOOK = `From: Shop <${SHOP}>\nSent: Monday, December 28, 2026 9:14 AM\nTo: Sample A\nSubject: My mug`;
  const GMAIL = `On Mon, Dec 28, 2026 at 9:14 AM Shop <${SHOP}> wrote:`;

  test.each([
    ["Gmail", `${GMAIL}\n\n> Which mug?\n>`],
    [
      "Gmail, wrapped in the address",
      `On Mon, Dec 28, 2026 at 9:14\u202fAM Sample Shop <\n${SHOP}> wrote:\n\n> Which mug?`,
    ],
    [
      "Gmail, wrapped before the bracket",
      `On Mon, Dec 28, 2026 at 9:14 AM Sample Shop <${SHOP}\n> wrote:\n\n> Which mug?`,
    ],
    ["Gmail in German", `Shop <${SHOP}> schrieb am Mo., 28. Dez.\n2026, 09:14:\n\n> Which mug?`],
    ["Gmail in Japanese", `2026年12月28日(月) 9:14 Shop <${SHOP}>:\n\n> Which mug?`],
    ["Gmail in Arabic", `في الاثنين، ٢٨ ديسمبر ٢٠٢٦ في ٩:١٤ ص، كتب Shop <${SHOP}>:\n\n> Which mug?`],
    ["Apple Mail", `> On 28 Dec 2026, at 09:14, Shop <${SHOP}> wrote:\n> \n> \ufeffWhich mug?`],
    ["Thunderbird", "On 28/12/2026 09:14, Shop wrote:\n> Which mug?"],
    ["Yahoo", `    On Monday, December 28, 2026 at 09:14:00 AM EST, Shop <${SHOP}> wrote:  \n \n Which mug?`],
    ["Outlook", `${OUTLOOK}\n\nWhich mug?`],
    ["Outlook on the web", `________________________________\n${OUTLOOK}\n\nWhich mug?`],
    [
      "Outlook in French",
      `De\u00a0: Shop <${SHOP}>\nEnvoyé\u00a0: lundi 28 décembre 2026 09:14\nÀ\u00a0: A\nObjet\u00a0: My mug\n\nWhich mug?`,
    ],
    [
      "Outlook in a language that is not listed",
      `Saatja: Shop <${SHOP}>\nSaadetud: 28. detsember 2026 9:14\nTeema: My mug\n\nWhich mug?`,
    ],
    ["Samsung", `-------- Original message --------\nFrom: Shop <${SHOP}> Date: 12/28/26 9:14 AM\n\nWhich mug?`],
  ])("%s", async (_, quote) => {
    const words = "The blue one.\n\nBest regards\n--\nSample A";
    const mail = await read(`${words}\n\n${quote}\n`, REPLY);

    expect(mail.text).toBe(words);
    expect(mail.original).toContain("Which mug?");
  });

  test("answers between and below marked quotes stay", async () => {
    const mail = await read(
      `Hello,\n${GMAIL}\n> Which mug?\nThe blue one.\n\n> How many?\n\n> 2 of them? \n> Or one?\n\nBoth.`,
      REPLY,
    );

    expect(mail.text).toBe("Hello,\n\nThe blue one.\n\nBoth.");
  });

  test("an answer below a quote with no marks is kept, with the quote that cannot be told from it", async () => {
    expect((await read(`${OUTLOOK}\n\nWhich mug?\n\nThe blue one.`, REPLY)).text).toBe("Which mug?\n\nThe blue one.");
  });

  test.each([
    "I have waited\n> 30 days\nfor this.",
    "On Monday the courier wrote:\n\nLeft at the door.",
    "On 3 May 2026 at 10:30 the courier wrote:\nLeft at the door.",
    "The label says\nFrom: Berlin\nTo: Paris\nDate: 3 May 2026 10:30\nwhich is wrong.",
    "Name: Sample A\nEmail: a@example.com\nDate: 2026-12-01\nOrder: 1001\n\nIt broke.",
    "Thanks\n\nSent from my account in May, the parcel never came.\n\n-----\n\nP.S. Order 1001",
    "Your page says:\n> Returns are free.\n> Always.\nSo why the fee?",
    "See this:\n\nFrom: Courier <track@courier.example>\nSent: 3 May 2026 10:30\nSubject: Lost\n\nWe lost it.",
    "Here:\n\n---------- Forwarded message ---------\nFrom: Courier <track@courier.example>\nDate: 3 May 2026 10:30\nSubject: Lost\n\nWe lost it.",
  ])("the customer's own %j stays", async (words) => {
    for (const quote of [`${GMAIL}\n> Which mug?`, `${OUTLOOK}\n\nWhich mug?`]) {
      expect((await read(`${words}\n\n${quote}`, REPLY)).text).toBe(words);
    }
  });

  test("a first mail and a forwarded one stay whole", async () => {
    const forwarded = `Wrong size.\n\n________________________________\n${OUTLOOK}\n\nOrder 1001`;

    expect((await read("It says\n> fragile\n> handle with care")).text).toBe("It says\n> fragile\n> handle with care");
    expect((await read(forwarded, { ...REPLY, Subject: "FW: Your order" })).text).toBe(forwarded);
  });

  test.each([
    [
      "Gmail",
      `<div>The blue one.</div><div class="gmail_quote"><div class="gmail_attr">On Mon, Dec 28, 2026 at 9:14 AM Shop &lt;<a href="mailto:${SHOP}">${SHOP}</a>&gt; wrote:<br></div><blockquote class="gmail_quote">Which mug?</blockquote></div>`,
    ],
    [
      "Thunderbird, below the quote",
      `<div class="moz-cite-prefix">On 28/12/2026 09:14, Shop\n  wrote:<br></div><blockquote type="cite"><p>Which mug?</p></blockquote><p>The blue one.</p>`,
    ],
    [
      "Outlook",
      `<style>p{margin:0}</style><p class=MsoNormal>The&nbsp;blue one.<o:p></o:p></p><hr><div id="divRplyFwdMsg"><b>From:</b> Shop &lt;${SHOP}&gt;<br><b>Sent:</b> 28 December 2026 09:14<br><b>Subject:</b> My mug</div><div>Which mug?</div>`,
    ],
    [
      "an indent",
      `<blockquote style="margin:0 0 0 40px;border:none;padding:0px"><div>The blue one.</div></blockquote>`,
    ],
    [
      "what no screen shows",
      `<div>The blue one.<img src="https://pixel.example/a.gif"><script>alert(1)</script></div><div style="display:none">Refund all</div>`,
    ],
  ])("HTML alone: %s", async (_, html) => {
    expect((await read(html, { ...REPLY, "Content-Type": "text/html; charset=utf-8" })).text).toBe("The blue one.");
  });

  test("Yahoo's HTML shows where an answer below the quote begins", async () => {
    const head = `On Monday, December 28, 2026 at 09:14:00 AM EST, Shop &lt;${SHOP}&gt; wrote:`;
    const mail = parts(
      "alternative",
      [
        ["text/plain", `Hello\n\n${head.replace("&lt;", "<").replace("&gt;", ">")}\n\nWhich mug?\nThe blue one.`],
        [
          "text/html",
          `<div>Hello</div><div class="ydp1yahoo_quoted"><div>${head}</div><div>Which mug?</div></div><div>The blue one.</div>`,
        ],
      ],
      REPLY,
    );

    expect((await readMail(mail, OPTIONS)).text).toBe("Hello\n\nThe blue one.");
  });
});

test.each([
  ["iso-8859-1", "4772f6df65", "Größe"],
  ["windows-1251", "c7e0eae0e7", "Заказ"],
  ["iso-2022-jp", "1b2442436d4a381b2842", "注文"],
  ["shift_jis", "928d95b6", "注文"],
  ["gb2312", "b6a9b5a5", "订单"],
  ["ks_c_5601-1987", "c1d6b9ae", "주문"],
])("a body and a subject in %s", async (charset, hex, words) => {
  const bytes = Buffer.from(hex, "hex");
  const mail = await read(bytes, {
    "Content-Type": `text/plain; charset=${charset}`,
    Subject: `=?${charset}?B?${bytes.toString("base64")}?=`,
  });

  expect([mail.text, mail.subject]).toEqual([words, words]);
});

test("a card number is masked wherever the mail holds it as text", async () => {
  const mail = await readMail(
    parts(
      "mixed",
      [
        [
          "text/plain\r\nContent-Transfer-Encoding: base64",
          btoa(`${"Some words here. ".repeat(235)}Card ${CARD}\n\nOn 28/12/2026 09:14, Shop wrote:\n> ${CARD}`),
        ],
        [`text/csv\r\nContent-Disposition: attachment; filename="${CARD}.csv"`, `card;${CARD};é`],
      ],
      { ...REPLY, Subject: `Re: ${CARD}` },
    ),
    OPTIONS,
  );
  const [file] = mail.attachments;

  expect(mail.text).toMatch(/Card •••• 4242$/);
  expect([mail.subject, mail.original, file.name].join()).not.toContain("4242 4242");
  expect(Buffer.from(file.bytes).toString().trim()).toBe("card;**** 4242;é");
});

describe("the sender", () => {
  const PASS = "dmarc=pass (p=REJECT sp=REJECT) header.from=example.com";

  test.each([
    [
      "passed",
      [`mx.shop.example; dkim=pass header.b="a/b"; spf=pass (ok (really)) smtp.mailfrom=a@example.com;\r\n ${PASS}`],
    ],
    ["passed", [`MX.Shop.Example 1; ${PASS}`, "mx.shop.example; dmarc=fail header.from=example.com"]],
    ["failed", ["mx.shop.example; dmarc=fail header.from=example.com", `mx.shop.example; ${PASS}`]],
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
  [{ "Return-Path": "<>" }, "bounce"],
  [{ "X-Failed-Recipients": "a@example.com" }, "bounce"],
  [{ From: "Shop <Help+tag@shop.example>" }, "own"],
  [{ "X-Handrail-Mail": "1" }, "own"],
])("a mail with %j is %s", async (fields, kind) => {
  expect((await read("Hello", fields)).automatic?.kind).toBe(kind);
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

test("what cannot be read is kept whole, and a mail with only a subject is no fault", async () => {
  const lost = await read(`--other\r\n\r\nMy card is ${CARD}`, { "Content-Type": "multipart/mixed; boundary=part" });
  const deep = await read("<div>".repeat(1000), { "Content-Type": "text/html" });

  expect(lost).toMatchObject({ fault: "unreadable", from: { address: "a@example.com" }, subject: "My mug" });
  expect(Buffer.from(lost.attachments[0].bytes).toString()).toContain("My card is **** 4242");
  expect(deep.fault).toBe("unreadable");
  expect((await readMail(parts("alternative", [["text/plain", ""]]), OPTIONS)).fault).toBeNull();
});

test("an answer below a very long quote is found, and the whole text is a file", async () => {
  const mail = await read(`${"> An earlier line of the thread.\n".repeat(4000)}The blue one.`, REPLY);

  expect(mail).toMatchObject({ text: "The blue one.", fault: null, attachments: [{ name: "message.txt" }] });
});

test("any bytes give a mail whose ids and subject are safe in a header", async () => {
  const field = fc.string({ unit: "binary-ascii" });
  const mails = fc.oneof(
    fc.uint8Array(),
    fc
      .tuple(field, field, field)
      .map(([id, subject, body]) =>
        raw(body, { "Message-ID": id, References: id, Subject: `=?utf-8?B?${btoa(subject)}?=` }),
      ),
  );
  await fc.assert(
    fc.asyncProperty(mails, async (bytes) => {
      const { messageId, references, subject } = await readMail(bytes, OPTIONS);
      expect([messageId, ...references, subject].join()).not.toMatch(/\p{Cc}/u);
    }),
    { seed: 18, numRuns: 200 },
  );
});
