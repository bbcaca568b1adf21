import type { PhotoFile } from "../../schema/domain/photo.ts";

type Range = [start: number, end: number];

interface Layout {
  /** Of the picture once it is upright. */
  width: number;
  height: number;
  /** The quarter turns clockwise that make the stored pixels upright. */
  turns: number;
  /** The bytes that make up the picture alone: without where it was taken, its thumbnail or a motion photo's film. */
  picture: Range[];
}

export type Image = Layout & Pick<PhotoFile, "mediaType">;

function holds(view: DataView, offset: number, text: string): boolean {
  return [...text].every((character, index) => view.getUint8(offset + index) === character.charCodeAt(0));
}

function plain(width: number, height: number, end: number): Layout {
  return { width, height, turns: 0, picture: [[0, end]] };
}

function pngLayout(view: DataView): Layout | null {
  if (!holds(view, 8, "\0\0\0\rIHDR")) return null;
  let at = 8;
  while (!holds(view, at + 4, "IEND")) at += 12 + view.getUint32(at);
  return at + 12 <= view.byteLength ? plain(view.getUint32(16), view.getUint32(20), at + 12) : null;
}

const JPEG = { frames: [0xc0, 0xc1, 0xc2], scan: 0xda, end: 0xd9, exif: 0xe1, comment: 0xfe };

/** Of the segments that applications add, JFIF's, the colour profile's and Adobe's say how to read the colours. */
function isMetadata(view: DataView, at: number, marker: number): boolean {
  if (marker === 0xe2) return !holds(view, at + 4, "ICC_");
  return marker === JPEG.comment || (marker > 0xe0 && marker <= 0xef && marker !== 0xee);
}

const ORIENTATION_TAG = 0x112;

/** By EXIF's orientation, from 1 to 8. A mirror image is left as it is. */
const TURNS = [0, 0, 0, 2, 2, 3, 1, 1, 3];

/** A damaged EXIF block says nothing, and leaves the picture whole. */
function exifTurns(view: DataView, tiff: number, end: number): number {
  const little = holds(view, tiff, "II");
  const directory = tiff + view.getUint32(tiff + 4, little);
  const last = directory + 2 <= end ? Math.min(end, directory + 2 + 12 * view.getUint16(directory, little)) : 0;
  for (let at = directory + 2; at + 12 <= last; at += 12) {
    if (view.getUint16(at, little) === ORIENTATION_TAG) return TURNS[view.getUint16(at + 8, little)] ?? 0;
  }
  return 0;
}

/** In a scan, 0xff is followed by 0 or by a restart marker. */
function endOfScan(view: DataView, start: number): number {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  for (let at = bytes.indexOf(0xff, start); at !== -1; at = bytes.indexOf(0xff, at + 1)) {
    const next = view.getUint8(at + 1);
    if (next !== 0 && next !== 0xff && (next & 0xf8) !== 0xd0) return at;
  }
  return view.byteLength;
}

/** No camera or editor writes nearly so many. */
const MAX_SEGMENTS = 2000;

function jpegLayout(view: DataView): Layout | null {
  const picture: Range[] = [[0, 2]];
  let [width, height, turns, at] = [0, 0, 0, 2];
  let hasScan = false;
  for (let marker = view.getUint8(3); marker !== JPEG.end; marker = view.getUint8(at + 1)) {
    if (view.getUint8(at) !== 0xff || picture.length > MAX_SEGMENTS) return null;
    let end = at + (marker === 0xff ? 1 : 2 + view.getUint16(at + 2));
    if (JPEG.frames.includes(marker)) [width, height] = [view.getUint16(at + 7), view.getUint16(at + 5)];
    if (marker === JPEG.exif && holds(view, at + 4, "Exif")) turns = exifTurns(view, at + 10, end);
    if (marker === JPEG.scan) [hasScan, end] = [true, endOfScan(view, end)];
    if (!isMetadata(view, at, marker)) picture.push([at, end]);
    at = end;
  }
  // Cameras append data of their own, so the end marker need not come last.
  picture.push([at, at + 2]);
  if (turns % 2 === 1) [width, height] = [height, width];
  return hasScan ? { width, height, turns, picture } : null;
}

function webpLayout(view: DataView): Layout | null {
  const end = view.getUint32(4, true) + 8;
  if (!holds(view, 8, "WEBP") || end > view.byteLength) return null;
  const bits = (offset: number, count: number, skip = 0): number =>
    (view.getUint32(offset, true) >>> skip) % 2 ** count;
  if (holds(view, 12, "VP8X")) return plain(bits(24, 24) + 1, bits(27, 24) + 1, end);
  if (holds(view, 12, "VP8L")) return plain(bits(21, 14) + 1, bits(21, 14, 14) + 1, end);
  return holds(view, 12, "VP8 ") ? plain(bits(26, 14), bits(26, 14, 16), end) : null;
}

/** The contents of each box of this type, among those that fill the range. */
function* boxes(view: DataView, [start, end]: Range, type: string): Generator<Range> {
  for (let at = start; at + 8 <= end && view.getUint32(at) >= 8; at += view.getUint32(at)) {
    if (holds(view, at + 4, type)) yield [at + 8, at + view.getUint32(at)];
  }
}

/** The file gives a size for each tile and thumbnail too. The picture's is the largest. */
function heicLayout(view: DataView): Layout | null {
  const [meta] = boxes(view, [0, view.byteLength], "meta");
  if (!meta || !["heic", "heix", "mif1"].some((brand) => holds(view, 8, brand))) return null;
  const [group] = boxes(view, [meta[0] + 4, meta[1]], "iprp");
  const [properties] = group ? boxes(view, group, "ipco") : [];
  if (!properties) return null;
  let [width, height] = [0, 0];
  for (const [at] of boxes(view, properties, "ispe")) {
    const [across, down] = [view.getUint32(at + 4), view.getUint32(at + 8)];
    if (across * down > width * height) [width, height] = [across, down];
  }
  const [rotation] = boxes(view, properties, "irot");
  if (rotation && view.getUint8(rotation[0]) % 2 === 1) [width, height] = [height, width];
  return plain(width, height, view.byteLength);
}

const FORMATS = [
  { mediaType: "image/jpeg", at: 0, signature: "\xff\xd8\xff", layoutOf: jpegLayout },
  { mediaType: "image/png", at: 0, signature: "\x89PNG\r\n\x1a\n", layoutOf: pngLayout },
  { mediaType: "image/webp", at: 0, signature: "RIFF", layoutOf: webpLayout },
  { mediaType: "image/heic", at: 4, signature: "ftyp", layoutOf: heicLayout },
] as const;

/** What the bytes themselves say that they are. Null for anything but a whole JPEG, PNG, WebP or HEIC. No pixel is decoded. */
export function inspectImage(bytes: Uint8Array): Image | null {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  try {
    const format = FORMATS.find(({ at, signature }) => holds(view, at, signature));
    const layout = format?.layoutOf(view);
    return format && layout && layout.width * layout.height > 0 ? { mediaType: format.mediaType, ...layout } : null;
  } catch (error) {
    // The file ends before its structure does.
    if (error instanceof RangeError) return null;
    throw error;
  }
}
