import { describe, expect, test } from "vitest";
import { isEvidence } from "../../server/channels/mail/photo-choice.ts";
import { inspectImage } from "../../server/normalize/image.ts";
import { heicPhoto, phonePhoto, samplePhoto } from "../support/photos.ts";

const pictureOf = (file) => Buffer.concat(inspectImage(file).picture.map((range) => file.subarray(...range)));

describe("reading a photo", () => {
  test.each([
    [1, 4032, 0],
    [3, 4032, 2],
    [6, 3024, 1],
    [8, 3024, 3],
  ])("EXIF's orientation %i gives the upright width", (orientation, width, turns) => {
    expect(inspectImage(phonePhoto({ orientation }))).toMatchObject({ mediaType: "image/jpeg", width, turns });
  });

  test("the picture of a motion photo holds neither its film nor its place", () => {
    const picture = pictureOf(phonePhoto({ film: 100_000 }));
    expect(picture).toEqual(pictureOf(phonePhoto()));
    expect(picture.includes("Sample Street")).toBe(false);
    expect(inspectImage(picture)).toMatchObject({ width: 4032, height: 3024 });
  });

  test("a phone's screenshot may have bytes after its end", () => {
    expect(pictureOf(Buffer.concat([samplePhoto(), Buffer.from("SEFH sample SEFT")]))).toEqual(samplePhoto());
  });

  test("a HEIC has the size of its whole picture, upright", () => {
    expect(inspectImage(heicPhoto())).toMatchObject({ mediaType: "image/heic", width: 3024, height: 4032 });
  });

  test("no beginning of a JPEG or a PNG passes for a photo", () => {
    for (const file of [phonePhoto({ width: 64, height: 64 }), samplePhoto()]) {
      for (let end = 0; end < file.length; end += 1) expect(inspectImage(file.subarray(0, end))).toBeNull();
    }
  });
});

test.each([
  ["an attached photo of any size", true, { inline: false, bytes: samplePhoto() }],
  ["a photo that Apple Mail has put in the text", true, { bytes: phonePhoto() }],
  ["one sent at a phone's smallest size", true, { bytes: phonePhoto({ width: 320, height: 240 }) }],
  ["a HEIC", true, { bytes: heicPhoto() }],
  ["a pasted screenshot", true, { bytes: samplePhoto(1170, 2532), shownWidth: 260 }],
  ["an icon", false, { bytes: samplePhoto(32, 32) }],
  ["a logo", false, { bytes: samplePhoto(256, 256) }],
  ["a large logo that is shown small", false, { bytes: samplePhoto(800, 800), shownWidth: 96 }],
  ["a banner", false, { bytes: phonePhoto({ width: 1200, height: 300 }) }],
  ["a quoted photo", false, { bytes: phonePhoto(), quoted: true }],
  ["a drawing with a script", false, { inline: false, bytes: Buffer.from("<svg onload='alert(1)'/>") }],
])("%s is evidence: %s", (_name, expected, attachment) => {
  expect(isEvidence({ inline: true, ...attachment })).toBe(expected);
});
