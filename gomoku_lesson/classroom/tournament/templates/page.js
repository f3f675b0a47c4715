// The tournament's page: one section at a time, and a board to step through the games.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const { names, games, opening } = JSON.parse(byId("data").textContent);
const SCORES = { 0: "0 : 1", 0.5: "½ : ½", 1: "1 : 0" };
const MILLISECONDS_A_MOVE = 700;

const list = byId("list");
const board = document.querySelector("#games .board");
const stones = board.appendChild(shape("g", { id: "stones" }));
let shown = 0; // how many moves of the chosen game are on the board
let timer = null;

const chosen = () => games[list.value];

function shape(name, attributes) {
  const element = document.createElementNS(board.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function drawStones({ moves, line }) {
  stones.replaceChildren();
  moves.slice(0, shown).forEach(([row, col], index) => {
    const [x, y] = [10 * col, 10 * row];
    stones.append(shape("circle", { class: index % 2 ? "white" : "black", cx: x, cy: y, r: 4.5 }));
    if (index >= opening) {
      const number = shape("text", { class: index % 2 ? "on-2" : "on-1", x, y });
      stones.appendChild(number).textContent = index + 1;
    }
  });
  const last = shown > opening ? [moves[shown - 1]] : [];
  const isWon = shown === moves.length && line.length > 0;
  for (const [row, col] of isWon ? line : last) {
    stones.append(shape("circle", { class: isWon ? "ring won" : "ring", cx: 10 * col, cy: 10 * row, r: 4.8 }));
  }
}

function showMove(number) {
  const game = chosen();
  if (!game) return;
  const total = game.moves.length;
  shown = Math.max(opening, Math.min(number, total));
  drawStones(game);
  [byId("black").textContent, byId("white").textContent] = game.players.map((n) => names[n]);
  const status = byId("status");
  const move = status.dataset.move.replace("{number}", shown).replace("{total}", total);
  status.textContent = shown === opening ? status.dataset.opening : move;
  status.classList.toggle("over", shown === total);
  byId("forfeit").textContent = game.forfeit;
  byId("forfeit").hidden = !game.forfeit || shown < total;
  if (shown === total) {
    status.textContent = game.result;
    playThrough(false);
  }
}

function showGame(index) {
  playThrough(false);
  list.selectedIndex = Math.max(0, Math.min(index, list.length - 1));
  showMove(0);
}

function playThrough(isOn) {
  clearInterval(timer);
  timer = isOn ? setInterval(() => showMove(shown + 1), MILLISECONDS_A_MOVE) : null;
  byId("auto").setAttribute("aria-pressed", isOn);
}

// Both are numbers as text, as the page has them. With no player, every game is listed.
function listGames(player, rival) {
  const has = (game, who) => game.players.map(String).includes(who);
  byId("player").value = player;
  list.replaceChildren();
  games.forEach((game, index) => {
    if (player && !has(game, player)) return;
    const [black, white] = game.players.map((n) => names[n]);
    list.add(new Option(`${SCORES[game.score]}\u2003${black} – ${white}`, index));
  });
  showGame([...list.options].findIndex((option) => has(games[option.value], rival)));
}

const KEYS = {
  Home: () => showMove(0),
  End: () => showMove(Infinity),
  ArrowLeft: () => showMove(shown - 1),
  ArrowRight: () => showMove(shown + 1),
  ArrowUp: () => showGame(list.selectedIndex - 1),
  ArrowDown: () => showGame(list.selectedIndex + 1),
};

function press(key) {
  const starts = key === " " && timer === null && list.length > 0;
  if (starts && shown === chosen().moves.length) showMove(0);
  playThrough(starts);
  KEYS[key]?.();
}

function showSection() {
  const sections = all("section");
  const current = sections.find((each) => `#${each.id}` === location.hash) ?? sections[0];
  for (const each of sections) each.classList.toggle("away", each !== current);
  for (const tab of all("nav a")) tab.setAttribute("aria-current", tab.hash === `#${current.id}`);
  playThrough(false);
  list.selectedOptions[0]?.scrollIntoView({ block: "nearest" });
  scrollTo(0, 0);
}

document.addEventListener("keydown", (event) => {
  const isOurs = event.key in KEYS || (event.key === " " && !event.target.matches("button"));
  const isElsewhere = byId("games").matches(".away") || event.target === byId("player");
  if (!isOurs || isElsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  press(event.key);
});

document.addEventListener("click", (event) => {
  const { key, player, rival } = event.target.closest("[data-key], [data-player]")?.dataset ?? {};
  if (key) press(key);
  if (key && event.detail) event.target.blur(); // or Space would press this button again
  if (player) listGames(player, rival);
});

byId("crosstable").addEventListener("mouseover", (event) => {
  const { player, rival, score } = event.target.dataset;
  byId("pointed").textContent = rival ? `${names[player]}\u2002${score}\u2002${names[rival]}` : "";
});

byId("player").addEventListener("change", (event) => {
  listGames(event.target.value);
  list.focus();
});
list.addEventListener("change", () => showGame(list.selectedIndex));
addEventListener("hashchange", showSection);
listGames("");
showSection();
