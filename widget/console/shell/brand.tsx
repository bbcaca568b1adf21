import type { VNode } from "preact";
import { Icon } from "../ui/icon.tsx";

export function Brand(): VNode {
  return (
    <p class="brand">
      <Icon name="logo" size={24} />
      Handrail
    </p>
  );
}
