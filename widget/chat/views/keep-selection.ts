/** Only Chromium has this. Firefox's own selection reaches into a shadow root. */
type SelectableRoot = ShadowRoot & Partial<Pick<Document, "getSelection">>;

/** A chunk rewrites its paragraph's text node, which would drop a selection made earlier in that paragraph. */
export function keepSelection(root: SelectableRoot, change: () => void): void {
  const selection = root.getSelection?.() ?? getSelection();
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = selection ?? {};
  change();
  const holds = (node: Node | null | undefined, offset: number): node is Text =>
    node instanceof Text && root.contains(node) && offset <= node.length;
  const moved = selection?.anchorOffset !== anchorOffset || selection.focusOffset !== focusOffset;
  if (moved && holds(anchorNode, anchorOffset) && holds(focusNode, focusOffset)) {
    selection?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
  }
}
