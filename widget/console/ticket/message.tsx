import type { ComponentChildren, VNode } from "preact";
import { formatDateTime } from "../../shared/format.ts";
import { Icon, type IconName } from "../ui/icon.tsx";

interface Props {
  author: string;
  icon?: IconName;
  from: string;
  at: string;
  messageId?: string;
  footer?: ComponentChildren;
  children: ComponentChildren;
}

/** One bubble of a transcript. */
export function Message({ author, icon, from, at, messageId, footer, children }: Props): VNode {
  return (
    <li class="stack message" data-author={author} data-message={messageId}>
      <p class="message-from">
        {icon && <Icon name={icon} size={12} />}
        <strong class="wrap-anywhere">{from}</strong>
        <time dateTime={at}>{formatDateTime(at)}</time>
      </p>
      <div class="message-text" dir="auto">
        {children}
      </div>
      {footer}
    </li>
  );
}
