import { afterAll, beforeAll, expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { samplePhoto } from "../support/photos.ts";
import { accessibilityFaults, usePages } from "./pages.ts";
import { WidgetPage } from "./widget-page.ts";

describeInBrowser("photos", () => {
  const openPage = usePages();
  let handrail: Handrail;
  beforeAll(async () => {
    handrail = await startHandrail({ demo: true, requirePhoto: true });
  });
  afterAll(() => handrail.close());

  async function visit() {
    const widget = new WidgetPage(await openPage());
    await widget.page.goto(handrail.url);
    await widget.open();
    return { widget, page: widget.page, photos: widget.transcript.getByRole("img", { name: "Your photo" }) };
  }

  test("the demo's sample photo gets a refund through, and staff see it", async () => {
    const { widget, page, photos } = await visit();
    await widget.send("Refund order 1001");
    await widget.verify("sample-a@example.com", () => handrail.nextCode("sample-a@example.com"));
    await widget.pickItems(/kettle/i);
    await widget.tap(/^Damaged/);
    await widget.text(/Please add a photo/).waitFor();
    await page.getByRole("button", { name: "Send a sample photo" }).click();
    await widget.proposal().waitFor();
    const isDrawn = (canvas) => canvas.getContext("2d").getImageData(9, 9, 1, 1).data[3] === 255;
    await expect.poll(() => photos.evaluate(isDrawn)).toBe(true);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await widget.panel.getByRole("button", { name: "New messages" }).count()).toBe(0);
    await widget.confirm();
    await widget.receipt().waitFor();

    await widget.askForPerson();
    const staff = await openPage();
    await staff.goto(handrail.consoleLink());
    await staff
      .getByRole("link", { name: /sample-a@example.com|Sample Customer A/ })
      .first()
      .click();
    const shown = staff.getByRole("region", { name: "Handoff" }).getByRole("img", { name: /Sent by the customer/ });
    await expect.poll(() => shown.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(800);
  });

  test("a picked photo is shrunk, others are pasted and dropped, and a file that is none is named", async () => {
    const { widget, page, photos } = await visit();
    const picker = widget.panel.locator("input[type=file]");
    const uploaded = page.waitForResponse((response) => response.url().endsWith("/photos"));
    await picker.setInputFiles({ name: "a.png", mimeType: "image/png", buffer: samplePhoto(3136, 1000) });
    expect(await (await uploaded).json()).toMatchObject({ width: 1568, height: 500 });

    for (const [index, type] of ["paste", "drop"].entries()) {
      await widget.composer.evaluate(
        (field, { type, bytes }) => {
          const data = new DataTransfer();
          data.items.add(new File([new Uint8Array(bytes)], "b.png", { type: "image/png" }));
          const init = { bubbles: true, clipboardData: data, dataTransfer: data };
          field.dispatchEvent(type === "paste" ? new ClipboardEvent(type, init) : new DragEvent(type, init));
        },
        { type, bytes: [...samplePhoto(20 + index)] },
      );
      await photos.nth(index + 1).waitFor();
    }

    await picker.setInputFiles({ name: "c.png", mimeType: "image/png", buffer: Buffer.from("not a picture") });
    await widget.panel.getByText(/could not be read as a photo/).waitFor();
    expect(await photos.count()).toBe(3);
  });
});
