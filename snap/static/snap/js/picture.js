// `Send picture`: draws the ending as a PNG, with no link in it, and shares or saves it.

const SIZE = 1080;
const MARGIN = 70;
const IN_A_ROW = 6;
const CONFETTI = ["#f6c644", "#f8aac6", "#93d3f4", "#ffffff", "#6cc67e"];

const colourOf = (part) => getComputedStyle(part).backgroundColor;

// Text too wide for its place shrinks, and at last is squeezed.
function write(pen, text, { x = SIZE / 2, y, size, weight = 700, width = SIZE - 2 * MARGIN }) {
  const font = (pixels) => `${weight} ${pixels}px ${getComputedStyle(document.body).fontFamily}`;
  pen.font = font(size);
  pen.font = font(size * Math.min(1, Math.max(0.45, width / pen.measureText(text).width)));
  pen.fillStyle = "#fff";
  pen.fillText(text, x, y, width);
}

function drawTile(pen, tile, { x, y, size }) {
  const [half, corner] = [size / 2, size * 0.28];
  pen.beginPath();
  pen.moveTo(x, y - half);
  pen.arcTo(x + half, y - half, x + half, y, corner);
  pen.arcTo(x + half, y + half, x, y + half, corner);
  pen.arcTo(x - half, y + half, x - half, y, corner);
  pen.arcTo(x - half, y - half, x, y - half, corner);
  pen.fillStyle = colourOf(tile);
  pen.fill();
  write(pen, tile.textContent, { x, y: y + size * 0.04, size: size * 0.58, width: size * 0.86 });
}

// Calls `draw` with each item, the middle of its place in a centred row, and that place's width.
function inARow(items, widest, draw) {
  const width = Math.min(widest, (SIZE - 2 * MARGIN) / items.length);
  items.forEach((item, n) => draw(item, SIZE / 2 + (n - (items.length - 1) / 2) * width, width));
}

function drawConfetti(pen) {
  for (let piece = 0; piece < 34; piece++) {
    pen.save();
    pen.translate(40 + ((piece * 419) % (SIZE - 80)), 36 + ((piece * piece * 53) % 380));
    pen.rotate(piece);
    pen.fillStyle = CONFETTI[piece % CONFETTI.length];
    pen.fillRect(-9, -14, 18, 28);
    pen.restore();
  }
}

function drawFinishers(pen, finishers, top) {
  const rows = finishers.length > IN_A_ROW ? 2 : 1;
  const across = Math.ceil(finishers.length / rows);
  const scale = 1 / rows;
  for (let row = 0; row < rows; row++) {
    const y = top + row * 135;
    inARow(finishers.slice(row * across, (row + 1) * across), 280, (finisher, x, width) => {
      const text = (part) => finisher.querySelector(part).textContent;
      drawTile(pen, finisher.querySelector(".tile"), { x, y: y + 50 * scale, size: 100 * scale });
      write(pen, text(".name"), { x, y: y + 134 * scale, size: 52 - 14 * rows, width: width - 16 });
      write(pen, text(".wins"), { x, y: y + 210 * scale, size: 92 * scale, weight: 800 });
    });
  }
}

function pictureOf(ending) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const pen = Object.assign(canvas.getContext("2d"), { textAlign: "center", textBaseline: "middle" });
  const text = (part) => ending.querySelector(part).textContent;
  const crowned = [...ending.querySelectorAll(".crowned .tile:not([hidden])")];
  const raised = crowned.length ? 0 : 170;
  pen.fillStyle = colourOf(ending);
  pen.fillRect(0, 0, SIZE, SIZE);
  if (crowned.length) drawConfetti(pen);
  inARow(crowned, 310, (tile, x, width) => {
    const size = width * 0.9;
    drawTile(pen, tile, { x, y: 295, size });
    write(pen, "👑", { x, y: 295 - size * 0.58, size: size * 0.48 });
  });
  write(pen, text("h2"), { y: 520 - raised, size: 104, weight: 800 });
  drawFinishers(pen, [...ending.querySelectorAll(".finishers li")], 615 - raised);
  write(pen, text(".praise"), { y: 935 - raised, size: 46, weight: 600 });
  write(pen, text(".hint"), { y: 1010, size: 34, weight: 400 });
  return canvas;
}

// Safari shares only within the tap itself, so nothing here waits, as `toBlob` would.
function send(ending) {
  const encoded = pictureOf(ending).toDataURL("image/png").split(",")[1];
  const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  const name = `squarescores-${ending.querySelector("time").dateTime}.png`;
  const files = [new File([bytes], name, { type: "image/png" })];
  if (!navigator.canShare?.({ files })) return save(files[0]);
  navigator.share?.({ files }).catch((error) => error.name === "AbortError" || save(files[0]));
}

function save(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest(".send-picture")) send(document.getElementById("result"));
});
document.documentElement.classList.add("draws-pictures");
