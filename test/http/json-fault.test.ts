import fc from "fast-check";
import { expect, it } from "vitest";
import { findJsonFault } from "../../server/http/json-fault.ts";

function parses(text: string) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

it("finds a fault in exactly the texts that JSON.parse refuses", () => {
  const noise = fc.constantFrom("", ...'{}[],:"\\ \n0-.eu');
  const property = fc.property(fc.json({ maxDepth: 3 }), fc.nat(), fc.nat(2), noise, (json, place, cut, inserted) => {
    const at = place % (json.length + 1);
    const text = json.slice(0, at) + inserted + json.slice(at + cut);
    expect(findJsonFault(text, 32) === null).toBe(parses(text));
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
