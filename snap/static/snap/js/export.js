// An iOS home-screen app follows a download's link to a preview that has no way back.
// So there the file is fetched, and then offered to the share sheet or saved.
async function download(link) {
  const reply = await fetch(link.href);
  if (!reply.ok) throw new Error(reply.statusText);
  const name = reply.headers.get("Content-Disposition").split('"')[1];
  const blob = await reply.blob();
  const files = [new File([blob], name, { type: blob.type })];
  try {
    if (navigator.canShare?.({ files })) return await navigator.share({ files });
  } catch (refusal) {
    // On a slow network, the tap may be too long ago to open the share sheet.
    if (refusal.name === "AbortError") return;
  }
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[download]");
  if (!link || !navigator.standalone || event.defaultPrevented) return;
  event.preventDefault();
  const failed = document.getElementById("not-exported");
  failed.hidden = true;
  download(link).catch(() => {
    failed.hidden = false;
    failed.focus();
  });
});
