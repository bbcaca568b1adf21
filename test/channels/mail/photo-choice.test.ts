import { expect, test } from "vitest";
import { isEvidence } from "../../../server/channels/mail/photo-choice.ts";
import { readMail } from "../../../server/channels/mail/read/read-mail.ts";
import { heicPhoto, phonePhoto, samplePhoto } from "../../support/photos.ts";

const PICTURE = '<img src="cid:one">';
const OUTLOOK = '<hr><div id="divRplyFwdMsg">From: Shop<br>Sent: 28 December 2026 09:14<br>Subject: My mug</div>';
const cited = (content: string) => `<blockquote type="cite">${content}</blockquote>`;
const sized = (width: number) => `<img src="cid:one" width="${width}">`;
const signed = (content: string) => `<div class="gmail_signature">Sample Customer${content}</div>`;

test.each([
  ["an attached photo of any size", true, samplePhoto(), "", "attachment"],
  ["a photo that Apple Mail has put in the text", true, phonePhoto(), ""],
  ["one sent at a phone's smallest size", true, phonePhoto({ width: 320, height: 240 }), PICTURE],
  ["a HEIC", true, heicPhoto(), PICTURE],
  ["a pasted screenshot", true, samplePhoto(1170, 2532), sized(260)],
  ["a photo below a signature", true, samplePhoto(800, 600), signed("") + PICTURE],
  ["a camera's photo that was pasted into the signature", true, phonePhoto(), signed(PICTURE)],
  ["a photo above Outlook's quote", true, phonePhoto(), PICTURE + OUTLOOK],
  ["an icon", false, samplePhoto(32, 32), PICTURE],
  ["a logo", false, samplePhoto(256, 256), PICTURE],
  ["a large logo that is shown small", false, samplePhoto(800, 800), sized(96)],
  ["one that is also marked as attached", false, samplePhoto(800, 800), sized(96), "attachment"],
  ["a portrait in a signature", false, phonePhoto({ width: 600, height: 600 }), signed(PICTURE)],
  ["a banner", false, phonePhoto({ width: 1200, height: 300 }), PICTURE],
  ["a quoted photo", false, phonePhoto(), `<p>On 28/12/2026 09:14, Shop wrote:</p>${cited(`Mug${PICTURE}`)}`],
  ["a camera's photo that Apple Mail shares or forwards", true, phonePhoto(), cited(PICTURE)],
  ["a product's picture in a forwarded mail", false, samplePhoto(800, 600), cited(PICTURE)],
  ["one that Outlook quotes", false, phonePhoto(), `${OUTLOOK}<p>${PICTURE}</p>`],
  ["a drawing with a script", false, Buffer.from("<svg onload='alert(1)'/>"), "", "attachment"],
])("%s is evidence: %s", async (_name, expected, bytes, html, disposition = "inline") => {
  const raw = [
    "From: sample-a@example.com",
    "Subject: My mug",
    'Content-Type: multipart/related; boundary="b"',
    "",
    "--b\r\nContent-Type: text/html\r\n",
    `<p>It broke.</p>${html}`,
    `--b\r\nContent-Type: image/jpeg\r\nContent-ID: <one>\r\nContent-Disposition: ${disposition}`,
    "Content-Transfer-Encoding: base64\r\n",
    bytes.toString("base64"),
    "--b--",
  ];
  const { text, attachments } = await readMail(Buffer.from(raw.join("\r\n")), { own: [], lists: [] });
  expect(text).toContain("It broke.");
  expect(attachments.map(isEvidence)).toEqual([expected]);
});
