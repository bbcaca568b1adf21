import { pause } from "../shared/pause.ts";

const POLL_MS = 50;
const STAMP_MARGIN = 20;

export async function toFile(drawing: SVGSVGElement): Promise<File> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height);
  const context = canvas.getContext("2d");
  context?.drawImage(image, 0, 0);
  // As a camera's stamp would, this makes each a new photo: one serves only one request.
  context?.fillText(new Date().toISOString(), STAMP_MARGIN, image.height - STAMP_MARGIN);
  return new File([await canvas.convertToBlob()], "sample.png", { type: "image/png" });
}

/** The chat's code may still be loading. */
async function findPicker(): Promise<HTMLInputElement> {
  for (;;) {
    const root = document.querySelector("handrail-widget")?.shadowRoot;
    const picker = root?.querySelector<HTMLInputElement>("input[type=file]");
    if (picker) return picker;
    await pause(POLL_MS);
  }
}

/** Gives the chat a drawing just as if the visitor had picked it. */
export async function sendSamplePhoto(drawing: SVGSVGElement): Promise<void> {
  const picked = new DataTransfer();
  picked.items.add(await toFile(drawing));
  const picker = await findPicker();
  picker.files = picked.files;
  picker.dispatchEvent(new Event("change"));
}
