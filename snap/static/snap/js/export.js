// An iOS home-screen app cannot download: it saves nothing, or opens a preview with no way back.
// So there the file goes to the share sheet. Plain http has none, and the page says to use Safari.
const failed = document.getElementById("not-exported");
const useSafari = document.getElementById("export-in-safari");

function show(note) {
  note.hidden = false;
  note.focus();
}

async function share(link) {
  const reply = await fetch(link.href);
  if (!reply.ok) throw new Error(reply.statusText);
  const name = reply.headers.get("Content-Disposition").split('"')[1];
  const blob = await reply.blob();
  const files = [new File([blob], name, { type: blob.type })];
  // On a slow network, the tap may be too long ago to open the share sheet.
  await navigator.share?.({ files }).catch(({ name }) => name === "AbortError" || show(useSafari));
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[download]");
  if (!link || !navigator.standalone || event.defaultPrevented) return;
  event.preventDefault();
  failed.hidden = useSafari.hidden = true;
  if ("share" in navigator) share(link).catch(() => show(failed));
  else show(useSafari);
});
