import { describe, expect, test } from "vitest";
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
