// copy puts one text on the clipboard in each of its types, such as {"text/plain": "…"}, and says whether it could.
export async function copy(byType) {
  try {
    const blobs = Object.entries(byType).map(([type, text]) => [type, new Blob([text], { type })]);
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    return true;
  } catch {
    return copyByCommand(byType);
  }
}

// Plain HTTP has no navigator.clipboard. The older command works there, given a selection.
function copyByCommand(byType) {
  const focused = document.activeElement;
  const stage = Object.assign(document.createElement("textarea"), { className: "unseen", value: byType["text/plain"], readOnly: true });
  stage.addEventListener("copy", (event) => {
    event.preventDefault();
    for (const [type, text] of Object.entries(byType)) event.clipboardData.setData(type, text);
  });
  (focused.closest("main, .share-menu") ?? document.body).append(stage);
  stage.focus({ preventScroll: true });
  stage.setSelectionRange(0, stage.value.length);
  const copied = document.execCommand("copy");
  stage.remove();
  focused.focus({ preventScroll: true });
  return copied;
}
