import type { JSX } from "preact";
import { Icon, type IconName } from "./icon.tsx";

export function Note({ icon, text }: { icon: IconName; text: string }): JSX.Element {
  return (
    <p class="note">
      <Icon name={icon} />
      {text}
    </p>
  );
}
