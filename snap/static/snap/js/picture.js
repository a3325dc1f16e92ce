// `Send picture`: draws the ending as a PNG, with no link in it, and shares, saves or shows it.

const SIZE = 1080;
const MARGIN = 60;
const GAP = 12;
const SMALLEST_TEXT = 28;
const LINE_HEIGHT = 1.12;
const CONFETTI = ["#f6c644", "#f8aac6", "#93d3f4", "#ffffff", "#6cc67e"];

const colourOf = (part, pseudo) => getComputedStyle(part, pseudo).backgroundColor;

function setFont(pen, size, weight = 700) {
  pen.font = `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
  pen.fillStyle = "#fff";
}

// The text in lines, broken between words, after a hyphen, or within a word that is longer than a name should be.
function wrap(pen, text, width) {
  const lines = [];
  for (const word of text.match(/(?:[^\s-]{1,14}-?|-) */gu) ?? []) {
    const fits = lines.length && pen.measureText((lines[lines.length - 1] + word).trim()).width <= width;
    lines.push(fits ? lines.pop() + word : word);
  }
  return lines.map((line) => line.trim());
}

// Text too long for its box wraps and shrinks. What would be too small to read is cut short.
function write(pen, text, box) {
  const { x = SIZE / 2, y, size, weight, width = SIZE - 2 * MARGIN, height = size * LINE_HEIGHT } = box;
  setFont(pen, size, weight);
  const lines = wrap(pen, text, width);
  const room = Math.max(1, Math.floor(height / (size * LINE_HEIGHT)));
  const fits = lines.length <= room && lines.every((line) => pen.measureText(line).width <= width);
  if (!fits && size > SMALLEST_TEXT) return write(pen, text, { ...box, height, size: size - 2 });
  if (lines.splice(room).length) lines.push(`${lines.pop()}…`);
  lines.forEach((line, n) => {
    pen.fillText(line, x, y + (n - (lines.length - 1) / 2) * size * LINE_HEIGHT, width);
  });
}

// A rounded box about the point (x, y).
function drawBox(pen, colour, { x, y, width, height, corner }) {
  const [left, right, top, bottom] = [x - width / 2, x + width / 2, y - height / 2, y + height / 2];
  pen.beginPath();
  pen.moveTo(x, top);
  pen.arcTo(right, top, right, y, corner);
  pen.arcTo(right, bottom, x, bottom, corner);
  pen.arcTo(left, bottom, left, y, corner);
  pen.arcTo(left, top, x, top, corner);
  pen.fillStyle = colour;
  pen.fill();
}

function drawTile(pen, tile, { x, y, size, width = size }) {
  const rim = size * 0.16;
  drawBox(pen, colourOf(tile), { x, y, width, height: size, corner: size * 0.28 });
  const disc = { x, y, width: width - rim, height: size - rim, corner: (size - rim) / 2 };
  drawBox(pen, colourOf(tile, "::after"), disc);
  const animals = [...tile.textContent].length;
  setFont(pen, Math.min(size * 0.54, (disc.width * 0.72) / animals));
  pen.fillStyle = getComputedStyle(tile).color;
  pen.fillText(tile.textContent, x, y + size * 0.04);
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

function drawCrowned(pen, tiles) {
  const step = Math.min(280, (SIZE - 2 * MARGIN) / tiles.length);
  tiles.forEach((tile, n) => {
    const [x, size] = [SIZE / 2 + (n - (tiles.length - 1) / 2) * step, step * 0.9];
    drawTile(pen, tile, { x, y: 265, size });
    setFont(pen, size * 0.48);
    pen.fillText("👑", x, 265 - size * 0.58);
  });
}

// A side has a strip to itself: its tile, its name and its wins.
function drawFinisher(pen, finisher, { x, y, width, height }) {
  const [tile, name, wins] = [".tile", ".name", ".wins"].map((part) => finisher.querySelector(part));
  const [left, right, size] = [x - width / 2 + GAP, x + width / 2 - GAP, height - 2 * GAP];
  const tileWidth = [...tile.textContent].length > 1 ? size * 1.7 : size;
  drawBox(pen, "#ffffff1f", { x, y, width, height, corner: height * 0.28 });
  drawTile(pen, tile, { x: left + tileWidth / 2, y, size, width: tileWidth });
  write(pen, wins.textContent, { x: right - size / 2, y, size: size * 0.9, weight: 800, width: size });
  const start = left + tileWidth + GAP * 1.5;
  const stars = finisher.querySelector(".stars")?.textContent ?? "";
  setFont(pen, size * 0.4);
  const end = right - size - pen.measureText(stars).width;
  pen.textAlign = "left";
  if (stars) pen.fillText(stars, end, y);
  write(pen, name.textContent, { x: start, y, size: size * 0.62, width: end - start, height });
  pen.textAlign = "center";
}

// In one column, or in as many as it takes to keep to four rows.
function drawFinishers(pen, finishers, middle) {
  const columns = finishers.length > 3 ? Math.max(2, Math.ceil(finishers.length / 4)) : 1;
  const rows = Math.ceil(finishers.length / columns);
  const [across, down] = [Math.min(800, (SIZE - MARGIN) / columns), Math.min(130, 340 / rows)];
  finishers.forEach((finisher, n) => {
    const x = SIZE / 2 + ((n % columns) - (columns - 1) / 2) * across;
    const y = middle + (Math.floor(n / columns) - (rows - 1) / 2) * down;
    drawFinisher(pen, finisher, { x, y, width: across - GAP, height: down - GAP });
  });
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
  drawCrowned(pen, crowned);
  write(pen, text("h2"), { y: 485 - raised, size: 104, weight: 800, height: 150 });
  drawFinishers(pen, [...ending.querySelectorAll(".finishers li")], 735 - raised);
  write(pen, text(".praise"), { y: 950 - raised, size: 46, weight: 600, height: 70 });
  const footer = [text(".overtaken"), text(".draws"), text(".hint")].filter(Boolean).join(" · ");
  write(pen, footer, { y: 1025, size: 34, weight: 400, height: 66 });
  return canvas;
}

// Safari shares only within the tap itself, so nothing here waits, as `toBlob` would.
function send(ending, button) {
  const src = pictureOf(ending).toDataURL("image/png");
  const bytes = Uint8Array.from(atob(src.split(",")[1]), (letter) => letter.charCodeAt(0));
  const name = `squarescores-${ending.querySelector("time").dateTime}.png`;
  const files = [new File([bytes], name, { type: "image/png" })];
  const alt = ending.querySelector("h2").textContent;
  // In an iOS home-screen app a download saves nothing, or opens a preview with no way back.
  const keep = () => (navigator.standalone ? show({ src, alt }, button) : save(files[0]));
  if (!navigator.canShare?.({ files })) return keep();
  navigator.share?.({ files }).catch((error) => error.name === "AbortError" || keep());
}

function save(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
}

// Over the page, where it can be pressed and held.
function show(picture, opener) {
  const sheet = document.getElementById("picture-template").content.firstChild.cloneNode(true);
  const button = sheet.querySelector("button");
  const close = () => (sheet.remove(), opener.focus());
  sheet.prepend(Object.assign(new Image(), picture));
  button.addEventListener("click", close);
  button.addEventListener("keydown", (event) => {
    if (event.key === "Tab") event.preventDefault();
    if (event.key === "Escape") close();
  });
  document.body.append(sheet);
  button.focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".send-picture");
  if (button) send(document.getElementById("result"), button);
});
document.documentElement.classList.add("draws-pictures");
