import type { ComponentChildren, VNode } from "preact";
import type { Resource } from "../core/resource.ts";
import type { Tone } from "./badge.tsx";
import { Button } from "./button.tsx";
import { Icon, type IconName } from "./icon.tsx";
import "./states.css";

export function Notice({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  const urgent = tone === "danger" || tone === "warning";
  return (
    <div class="notice" data-tone={tone} role={urgent ? "alert" : "status"}>
      <Icon name={urgent ? "alert" : tone === "success" ? "check" : "info"} />
      <div class="notice-body">{children}</div>
    </div>
  );
}

export function Empty({
  icon,
  title,
  children,
}: {
  icon: IconName;
  title: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class="empty">
      <span class="empty-icon">
        <Icon name={icon} size={22} />
      </span>
      <p class="empty-title">{title}</p>
      {children}
    </div>
  );
}

export function Loading(): VNode {
  return (
    <div class="skeleton" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

/** Shows a resource's data, or that it is loading, or why it could not be loaded. */
export function Loaded<Data>({
  resource,
  children,
}: {
  resource: Resource<Data>;
  children: (data: Data) => ComponentChildren;
}): VNode {
  const data = resource.data.value;
  if (data !== undefined) return <>{children(data)}</>;
  const error = resource.error.value;
  if (!error) return <Loading />;
  return (
    <Empty icon="alert" title={error.status === 404 ? "Not found" : "This could not be loaded"}>
      <p role="alert">{error.message}</p>
      {error.status !== 404 && <Button onClick={resource.reload}>Try again</Button>}
    </Empty>
  );
}
