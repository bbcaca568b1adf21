import { expect, test } from "vitest";
import { readMail } from "../../../server/channels/mail/read/read-mail.ts";
import { OPTIONS, parts, REPLY, read, SHOP } from "../../support/read-mails.ts";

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
  ["GMX", `Gesendet: Montag, 28. Dezember 2026 um 09:14\nVon: ${SHOP}\nAn: A\nBetreff: My mug\nWhich mug?`],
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
  "On Monday I wrote:\n> Where is my mug?\n> It is late.\nNobody answered.",
  "On 3 May 2026 the courier wrote:\n> Left at the door.\nIt was not.",
  "Your page says:\n> Returns are free.\n> Always.\nSo why the fee?",
  "See this:\n\nFrom: Courier <track@courier.example>\nSent: 3 May 2026 10:30\nSubject: Lost\n\nWe lost it.",
  "Here:\n\n---------- Forwarded message ---------\nFrom: Courier <track@courier.example>\nDate: 3 May 2026 10:30\nSubject: Lost\n\nWe lost it.",
])("the customer's own %j stays", async (words) => {
  for (const quote of [`${GMAIL}\n> Which mug?`, `${OUTLOOK}\n\nWhich mug?`]) {
    expect((await read(`${words}\n\n${quote}`, REPLY)).text).toBe(words);
  }
});

const FIELDS = `Da: Shop <${SHOP}>\nOggetto: Order 1001\nData: 3 maggio 2026 10:30\nA: a@example.com`;
const marked = (text) => text.replace(/^/gm, "> ").replace(/ $/gm, "");

test.each([
  ["Apple Mail", marked(`Inizio messaggio inoltrato:\n\n${FIELDS}\n\nTwo mugs`)],
  ["Thunderbird", `-------- Messaggio Inoltrato --------\n${FIELDS}\n\nTwo mugs`],
  ["a client that marks only its text", `---------- Forwarded message ----------\n${FIELDS}\n\n> Two mugs\n> Paid`],
])("a mail that %s forwards stays, also under a subject of the customer's", async (_, forwarded) => {
  const words = `I got one.\n\n${forwarded}`;

  expect((await read(words, { ...REPLY, Subject: "Wrong order" })).text).toBe(words);
});

test("Outlook's quote stays under a subject of the customer's, since it may be a forwarded mail", async () => {
  const words = `I got one.\n\n${OUTLOOK}\n\nTwo mugs`;

  expect((await read(words, { ...REPLY, Subject: "Wrong order" })).text).toBe(words);
  expect((await read(words, { ...REPLY, Subject: "ΑΠ: My mug" })).text).toBe("I got one.");
});

test.each([
  "Date: 3 May 2026 10:30\nFrom: Courier <track@courier.example>\nTo: a@example.com\nSubject: Lost",
  "--- begin forwarded text\n\nTo: A\nDate: 3 May 2026\nFrom: <track@courier.example>\nCc: B\nSubject: My mug",
])("another's mail stays in a reply that quotes nothing: %j", async (head) => {
  const words = `They wrote this.\n\n${head}\n\nWe lost it.`;

  expect((await read(words, REPLY)).text).toBe(words);
});

test.each(["[External] FW: Order 1001", "VS: Order 1001", "İLT: Order 1001"])(
  "%s is a forwarded mail",
  async (Subject) => {
    expect((await read(`I got one.\n\n${OUTLOOK}\n\nTwo mugs`, { ...REPLY, Subject })).text).toContain("Two mugs");
  },
);

test("the shop's mail stays where the customer has pasted or attached it", async () => {
  const confirmation = `From: Shop <${SHOP}>\r\nDate: Sun, 3 May 2026 10:30:00 +0000\r\nSubject: Order 1001\r\n\r\nTwo mugs`;
  const attached = parts(
    "mixed",
    [
      ["text/plain", "I got one."],
      ["message/rfc822", confirmation],
    ],
    REPLY,
  );

  expect((await read(`I got one.\n\n${confirmation}`)).text).toContain("Two mugs");
  expect((await readMail(attached, OPTIONS)).text).toContain("Two mugs");
});

test("a first mail keeps what its writer says that they wrote", async () => {
  const words = "On Monday I wrote:\n> Where is my mug?\nNobody answered.";

  expect((await read(words)).text).toBe(words);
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
  ["an indent", `<blockquote style="margin:0 0 0 40px;border:none;padding:0px"><div>The blue one.</div></blockquote>`],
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
