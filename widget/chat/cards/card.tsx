import type { ComponentChildren, JSX } from "preact";
import { say } from "../texts/say.ts";
import { Icon, type IconName } from "../views/icon.tsx";

interface Props {
  icon: IconName;
  title: string;
  /** The accessible name, where the title alone would not say what kind of card this is. */
  label?: string;
  subtitle?: string | null;
  aside?: ComponentChildren;
  tone?: "good" | "waiting" | "bad" | "closed" | "closed void";
  children: ComponentChildren;
}

export function Card({ icon, title, label = title, subtitle, aside, tone, children }: Props): JSX.Element {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a card is not a set of form fields
    <div class={`card ${tone ?? ""}`} role="group" aria-label={label}>
      <div class="card-head">
        <span class="badge">
          <Icon name={icon} />
        </span>
        <div class="grow">
          <h3>{title}</h3>
          {subtitle && <p class="small">{subtitle}</p>}
        </div>
        {aside}
      </div>
      {children}
    </div>
  );
}

export function Row(props: { children: ComponentChildren; value?: string; total?: boolean }): JSX.Element {
  return (
    <div class={props.total ? "row total" : "row"}>
      <span class="grow">{props.children}</span>
      <bdi>{props.value}</bdi>
    </div>
  );
}

export function orderTitle(orderId: string): string {
  return say("order.title", { number: `#${orderId}` });
}

export function unitsText({ quantity, name }: { quantity: number; name: string }): string {
  return `${quantity} × ${name}`;
}
