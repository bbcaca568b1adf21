import { options } from "preact";

/** Empty, unless a shop's own app serves Handrail under a path. The console's code writes addresses without it. */
const PREFIX = /^(.*)\/console\/assets\/[^/]+$/.exec(new URL(import.meta.url).pathname)?.[1] ?? "";

export function mounted(path: string): string {
  return /^\/(console|v1)($|[/?#])/.test(path) ? PREFIX + path : path;
}

export function unmounted(href: string): URL {
  const url = new URL(href);
  url.pathname = url.pathname.slice(PREFIX.length);
  return url;
}

/** In the element itself, so that a download or a link opened in a new tab is right too. */
export function mountLinks(): void {
  const earlier = options.vnode;
  options.vnode = (node): void => {
    const props = node.props as { href?: string; src?: string };
    if (node.type === "a" && props.href) props.href = mounted(props.href);
    if (node.type === "img" && props.src) props.src = mounted(props.src);
    earlier?.(node);
  };
}
