import type { VNode } from "preact";

const PATHS = {
  alert: "M12 4 2.5 20h19zM12 10v4.5M12 17.4v.1",
  article: "M6 3h8l4 4v14H6zM9.5 12h5M9.5 16h5",
  back: "M15 5l-7 7 7 7",
  bell: "M4.5 17h15L18 14v-4a6 6 0 0 0-12 0v4zM10 20.5h4",
  bellOff: "M4.5 17h15L18 14v-4a6 6 0 0 0-12 0v4zM10 20.5h4M3 3l18 18",
  bookmark: "M6 4h12v16l-6-4.5L6 20z",
  chat: "M4 5h16v11H10l-4.5 4v-4H4z",
  chart: "M4 4v16h16M9 16v-5M13.5 16V7M18 16v-3",
  check: "M5 12.5l4.5 4.5L19 7.5",
  chevron: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6 6 18",
  down: "M12 5v14M6 13l6 6 6-6",
  flask: "M9 3h6M10 3v6l-5.5 11h15L14 9V3M7.5 15h9",
  handBack: "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  inbox: "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5",
  info: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v5M12 7.9v.1",
  keyboard: "M2.5 6h19v12h-19zM6.5 10h.1M10.2 10h.1M13.8 10h.1M17.4 10h.1M8 14.5h8",
  ledger: "M6 3h12v18l-3-2-3 2-3-2-3 2zM9.5 8h5M9.5 12h5",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  logo: "M3 15 21 6M7 13v7M12 10.5V17M17 8v6",
  mail: "M3 5.5h18v13H3zM3 7l9 6.5L21 7",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20a8 7 0 0 1 15 0",
  plus: "M12 5v14M5 12h14",
  send: "M21 3 3 10.5l7.5 3 3 7.5zM21 3 10.5 13.5",
  shield: "M12 3 5 6v6c0 4 3 7.5 7 9 4-1.5 7-5 7-9V6zM9 12l2 2 4-4",
  signOut: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  up: "M12 19V5M6 11l6-6 6 6",
};
export type IconName = keyof typeof PATHS;

/** Always decoration: the text beside it, or its button's label, carries the meaning. */
export function Icon({ name, size = 16 }: { name: IconName; size?: number }): VNode {
  return (
    <svg
      class="icon"
      width={size}
      height={size}
      viewBox="0 0 24 24"
      fill="none"
      stroke="currentColor"
      stroke-width="1.8"
      stroke-linecap="round"
      stroke-linejoin="round"
      aria-hidden="true"
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
