/** Hours east of UTC. */
const USUAL: Record<string, number> = {
  HST: -10,
  AKST: -9,
  AKDT: -8,
  PST: -8,
  PDT: -7,
  MST: -7,
  MDT: -6,
  CST: -6,
  CDT: -5,
  EST: -5,
  EDT: -4,
  AST: -4,
  ADT: -3,
  NST: -3.5,
  NDT: -2.5,
  BRT: -3,
  WET: 0,
  WEST: 1,
  BST: 1,
  CET: 1,
  CEST: 2,
  MEZ: 1,
  MESZ: 2,
  WAT: 1,
  EET: 2,
  EEST: 3,
  SAST: 2,
  EAT: 3,
  IDT: 3,
  MSK: 3,
  PKT: 5,
  WIB: 7,
  HKT: 8,
  SGT: 8,
  AWST: 8,
  JST: 9,
  KST: 9,
  ACST: 9.5,
  ACDT: 10.5,
  AEST: 10,
  AEDT: 11,
  NZST: 12,
  NZDT: 13,
};

/** Meanings that hold only in the zones that use them. */
const REGIONAL: [name: string, zones: RegExp, hours: number][] = [
  ["IST", /Kolkata|Calcutta/i, 5.5],
  ["IST", /Dublin|Eire/i, 1],
  ["IST", /Jerusalem|Tel_Aviv|Israel/i, 2],
  ["CST", /Shanghai|Taipei|Macau|PRC/i, 8],
  ["CST", /Havana/i, -5],
  ["CDT", /Havana/i, -4],
  ["PST", /Manila/i, 8],
  ["BST", /Dhaka/i, 6],
  ["AST", /Riyadh|Baghdad|Qatar|Kuwait|Bahrain/i, 3],
];

/** Minutes east of UTC that an abbreviation would mean to a source in `zone`. */
export function abbreviationOffset(name: string, zone = ""): number | undefined {
  const hours = REGIONAL.find(([regional, zones]) => regional === name && zones.test(zone))?.[2] ?? USUAL[name];
  return hours === undefined ? undefined : hours * 60;
}
