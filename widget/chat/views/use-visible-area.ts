import { useLayoutEffect, useState } from "preact/hooks";

/**
 * Style properties for the part of the window that an on-screen keyboard leaves free. iOS does not shrink the layout
 * for its keyboard, so no CSS unit tells this. A pinch zoom shrinks the visual viewport too, and is left alone.
 */
export function useVisibleArea(): Record<string, string> {
  const [area, setArea] = useState({});
  useLayoutEffect(() => {
    const visible = visualViewport;
    if (!visible) return;
    const measure = (): void =>
      setArea(visible.scale > 1.01 ? {} : { "--top": `${visible.offsetTop}px`, "--height": `${visible.height}px` });
    const listening = new AbortController();
    for (const type of ["resize", "scroll"]) visible.addEventListener(type, measure, { signal: listening.signal });
    measure();
    return () => listening.abort();
  }, []);
  return area;
}
