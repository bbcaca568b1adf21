import type { KindTraits } from "../trait-record.ts";

/** All of a shop's own actions. Each has its own tool, mode and title, by its `actionId`. */
export const customTraits: KindTraits = {
  offered: "menu",
  asks: [],
  claims: "nothing",
  pays: "quoted",
  counts: "amount",
  capped: true,
  rules: "none",
  window: false,
  defaultMode: "review",
  byHand: false,
  goodsTravelBack: false,
  sendsGoods: false,
  changesParcel: false,
  words: {
    noun: "own action",
    approve: (order, money) => [money && `(${money})`, order && `on ${order}`].filter(Boolean).join(" "),
    tool: "Propose an own action",
    setting: null,
    remedy: null,
  },
};
