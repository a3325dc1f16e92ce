// The start page: there is always a field for one more player.
import "./double-tap.js";
import { enhance } from "./animals.js";
import "./plan.js";
import "./left-on-phone.js";
import "./needs-network.js";
import "./offline.js";
import "./zone.js";

const players = document.getElementById("players");
const nameFields = () => [...players.querySelectorAll("[name^=player]")];

function makeRoom() {
  const spare = players.querySelector("template");
  if (!spare || !nameFields().pop().value) return;
  const row = spare.content.firstElementChild;
  spare.replaceWith(row);
  enhance(row);
}

// A phone's Go key in the first field would start a table for one player and an animal.
function moveOn(event) {
  const [first, second] = nameFields();
  if (event.key !== "Enter" || event.target !== first || !first.value || second.value) return;
  event.preventDefault();
  second.focus();
}

players.addEventListener("keydown", moveOn);
players.querySelectorAll(".player").forEach(enhance);
players.addEventListener("input", makeRoom);
makeRoom();
document.getElementById("more")?.remove();
