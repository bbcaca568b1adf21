import type { ComponentChildren, VNode } from "preact";
import { Brand } from "../shell/brand.tsx";
import "./auth.css";

/** The frame of a page that is seen before signing in. */
export function AuthFrame({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <main class="auth">
      <Brand />
      <div class="card stack">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
