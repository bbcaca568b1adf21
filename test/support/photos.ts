import { crc32, deflateSync } from "node:zlib";
import { defaultPolicy } from "../../server/shop/policy/default-policy.ts";

function chunk(type: string, data: Buffer) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const framed = Buffer.alloc(body.length + 8);
  framed.writeUInt32BE(data.length);
  body.copy(framed, 4);
  framed.writeUInt32BE(crc32(body), body.length + 4);
  return framed;
}

/** A real, black PNG. Each size is a different photo. */
export function samplePhoto(width = 40, height = 30) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(Buffer.alloc((width + 1) * height))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** A change to the policy: the default rules, with none asking for a photo. */
export const withoutPhotos = {
  refunds: { rules: defaultPolicy(true).refunds.rules.map(({ requirePhoto: _, ...rule }) => rule) },
};

function segment(marker: number, data: Buffer) {
  const head = Buffer.from([0xff, marker, 0, 0]);
  head.writeUInt16BE(data.length + 2, 2);
  return Buffer.concat([head, data]);
}

/**
 * A real, grey JPEG, laid out as a phone's: EXIF with an orientation and a place, `size` bytes of picture at the least,
 * and then a motion photo's `film`.
 */
export function phonePhoto({ width = 4032, height = 3024, size = 0, orientation = 1, film = 0 } = {}) {
  const exif = Buffer.from(`4578696600004d4d002a0000000800010112000300000001000${orientation}000000000000`, "hex");
  const frame = Buffer.from([8, height >> 8, height, width >> 8, width, 1, 1, 0x11, 0]);
  // Each table has the one code "0", so a block of two zero bits is grey.
  const table = (kind: number) => segment(0xc4, Buffer.from([kind, 1, ...Array(15).fill(0), 0]));
  const scan = Math.ceil((Math.ceil(width / 8) * Math.ceil(height / 8)) / 4);
  return Buffer.concat([
    Buffer.from([0xff, 0xd8]),
    segment(0xe1, Buffer.concat([exif, Buffer.from("Sample Street")])),
    segment(0xdb, Buffer.concat([Buffer.from([0]), Buffer.alloc(64, 1)])),
    segment(0xc0, frame),
    table(0),
    table(0x10),
    segment(0xda, Buffer.from([1, 1, 0, 0, 63, 0])),
    Buffer.alloc(Math.max(scan, size)),
    Buffer.from([0xff, 0xd9]),
    Buffer.alloc(film, "ftypmp42"),
  ]);
}

/** An iPhone's boxes, with a tile's size before the picture's, and no pixels. */
export function heicPhoto(width = 4032, height = 3024) {
  const word = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const box = (type: string, ...parts: Buffer[]) =>
    Buffer.concat([word(8 + Buffer.concat(parts).length), Buffer.from(type), ...parts]);
  const size = (across: number, down: number) => box("ispe", word(0), word(across), word(down));
  return Buffer.concat([
    box("ftyp", Buffer.from("heic\0\0\0\0mif1heic")),
    box("meta", word(0), box("iprp", box("ipco", size(512, 512), size(width, height), box("irot", Buffer.from([3]))))),
    box("mdat", Buffer.alloc(64)),
  ]);
}
