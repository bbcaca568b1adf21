import fc from "fast-check";
import { expect, test } from "vitest";
import { readMail } from "../../../server/channels/mail/read/read-mail.ts";
import { OPTIONS, parts, REPLY, raw, read } from "../../support/read-mails.ts";

const CARD = "4242 4242 4242 4242";

test.each([
  ["iso-8859-1", "4772f6df65", "Größe"],
  ["windows-1252", "499264206c696b6520803520962084616c6c93", "I’d like €5 – „all“"],
  ["iso-8859-1", "8035", "€5"],
  ["iso-8859-16", "aa69a4", "Și€"],
  ["windows-1251", "c7e0eae0e7", "Заказ"],
  ["iso-2022-jp", "1b2442436d4a381b2842", "注文"],
  ["shift_jis", "928d95b6", "注文"],
  ["gb2312", "b6a9b5a5a2e3", "订单€"],
  ["big5", "ad71b3e69def", "訂單嘅"],
  ["ks_c_5601-1987", "c1d6b9ae8c63", "주문똠"],
])("a body and a subject in %s", async (charset, hex, words) => {
  const bytes = Buffer.from(hex, "hex");
  const mail = await read(bytes, {
    "Content-Type": `text/plain; charset=${charset}`,
    Subject: `=?${charset}?B?${bytes.toString("base64")}?=`,
  });

  expect([mail.text, mail.subject]).toEqual([words, words]);
});

test.each([
  ["LF", (mail) => mail.replaceAll("\r\n", "\n")],
  ["CR", (mail) => mail.replaceAll("\r\n", "\r")],
  ["a byte order mark", (mail) => `\ufeff${mail}`],
  ["a mailbox file's first line", (mail) => `From b@example.com Mon Dec 28 09:14:00 2026\n${mail}`],
])("a mail that was saved with %s is read the same", async (_, save) => {
  const mail = raw("Die Größe\r\nist falsch.");
  const { digest: _digest, ...clean } = await readMail(mail, OPTIONS);

  expect(await readMail(Buffer.from(save(mail.toString())), OPTIONS)).toMatchObject(clean);
});

test("flowed lines are joined, so that a card number in them is found and a tracking number is kept", async () => {
  const text = "Parcel 9400 1118 9922 3197 4284 90 was paid with 4242 4242 \r\n4242 4242.";
  const mail = await read(text, { "Content-Type": "text/plain; format=flowed" });

  expect(mail.text).toBe("Parcel 9400 1118 9922 3197 4284 90 was paid with •••• 4242.");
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

test.each([
  [
    "wrapped deep in a quote",
    "> > > > Card 4242 4242\n> > > > 4242 4242\n> > > > Bye",
    "> Card •••• 4242\n> > > > Bye",
  ],
  ["that a phone made a link", `Card ${CARD}<tel:4242%204242%204242%204242>.`, "Card •••• 4242."],
  ["that is partly a link", "Card 4242 4242 <(424)%20242-42> 4242 4242 for <1001>", "Card •••• 4242 for <1001>"],
  ["in a long text with no spaces", `${"あ".repeat(3990)}${CARD}です。お願いします`, "あ•••• 4242です"],
])("a card number %s is masked", async (_, text, masked) => {
  expect((await read(text)).original).toContain(masked);
});

test.each([
  ["application/vnd.ms-excel", "a.csv", "latin1"],
  ["application/octet-stream", "a.txt", "utf8"],
  ["text/plain", "a", "utf16le"],
])("a card number is masked in a file of the type %s", async (type, name, encoding) => {
  const saved = (card) => Buffer.from(`${encoding === "utf16le" ? "\ufeff" : ""}Größe;${card};é`, encoding);
  const head = `${type}\r\nContent-Disposition: attachment; filename=${name}\r\nContent-Transfer-Encoding: base64`;
  const mail = parts("mixed", [[head, saved(CARD.replaceAll(" ", "\u00a0")).toString("base64")]]);

  expect(Buffer.from((await readMail(mail, OPTIONS)).attachments[0].bytes)).toEqual(saved("**** 4242"));
});

test("what cannot be read is kept whole, and a mail with only a subject is no fault", async () => {
  const lost = await read(`--other\r\n\r\nMy card is ${CARD}`, { "Content-Type": "multipart/mixed; boundary=part" });
  const deep = await read("<div>".repeat(1000), { "Content-Type": "text/html" });

  expect(lost).toMatchObject({ fault: "unreadable", from: { address: "a@example.com" }, subject: "My mug" });
  expect(Buffer.from(lost.attachments[0].bytes).toString()).toContain("My card is **** 4242");
  expect(deep.fault).toBe("unreadable");
  expect((await readMail(parts("alternative", [["text/plain", ""]]), OPTIONS)).fault).toBeNull();
});

test.each([
  ["iso-2022-kr", "1b2429430e4156392e0f"],
  ["utf-8", "928d95b682b582dc82b582bd"],
])("words that %s does not give go to staff with the mail's bytes", async (charset, hex) => {
  const bytes = Buffer.from(hex, "hex");
  const mail = await read(bytes, { "Content-Type": `text/plain; charset=${charset}` });

  expect(mail.fault).toBe("unreadable");
  expect(Buffer.from(mail.attachments[0].bytes).includes(bytes)).toBe(true);
});

test("an answer below a very long quote is found, and the whole text is a file", async () => {
  const mail = await read(`${"> An earlier line of the thread.\n".repeat(4000)}The blue one.`, REPLY);

  expect(mail).toMatchObject({ text: "The blue one.", fault: null, attachments: [{ name: "message.txt" }] });
});

test("a mail with more lines than are searched for words goes to staff", async () => {
  expect((await read(`Hello\n${">\n".repeat(20_000)}The blue one.`, REPLY)).fault).toBe("too_long");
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
