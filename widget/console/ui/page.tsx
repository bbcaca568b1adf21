import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import "./page.css";

interface PageProps {
  title: string;
  /** Badges and buttons beside the title. They stay in view while the page scrolls. */
  toolbar?: ComponentChildren;
  children: ComponentChildren;
}

/** The frame of an ordinary page: a title bar over one scrolling column. */
export function Page({ title, toolbar, children }: PageProps): VNode {
  return (
    <div class="page">
      <header class="bar">
        <h1>{title}</h1>
        {toolbar}
      </header>
      <div class="page-scroll">
        <div class="page-body stack">{children}</div>
      </div>
    </div>
  );
}

export function Card({
  title,
  description,
  children,
}: {
  title: string;
  description?: string;
  children: ComponentChildren;
}): VNode {
  const id = useId();
  return (
    <section class="card stack" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {description && <p class="muted">{description}</p>}
      </header>
      {children}
    </section>
  );
}
