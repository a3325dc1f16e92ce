// The score on screen is the server's, plus the taps that are still waiting.
// This repeats rules of the server's, so `tests/score-cases.json` is run through both.

const IDLE_MS = 6 * 3600_000;
const MOST_NAMED = 3;

export const lastOf = (items) => items[items.length - 1];

// Plays the waiting taps, in order, on a copy of the server's sessions. Returns the session to be
// `shown`, the `last` one played if that has no game yet, and whether they are `altered` from what
// the server drew. Times are by this phone's clock: `receivedAt` is when the server's state came,
// and `now` when the clock was last read.
export function withWaitingTaps(state, taps, { receivedAt, now }) {
  const sessions = state.map((session) => fromServer(session, receivedAt));
  let altered = false;
  for (const tap of taps) {
    // Earlier games wait in the same outbox, and have no place on this board.
    const session = ACTIONS[tap.action]?.(sessions, tap);
    if (!session) continue;
    altered = true;
    Object.assign(session, { idle: false, idleAt: Math.max(session.idleAt, tap.at + IDLE_MS) });
  }
  const latest = lastOf(sessions);
  // The empty session that follows an idle one is `unopened` until a tap begins it.
  if (latest.idle || now > latest.idleAt) {
    sessions.push({ ...nextSession(latest), unopened: true });
    altered ||= !latest.idle;
  }
  sessions.forEach(credit);
  const shown = lastOf(sessions);
  const last = shown.played || isOver(shown) ? null : (lastPlayed(sessions) ?? null);
  return { shown, altered, last };
}

// As in `ScoreSheet.credited`, a result names those members of a side who took part.
function credit({ sides, games, playedEarlier }) {
  const tookPart = new Set([...playedEarlier, ...games.flatMap(({ players }) => players)]);
  for (const side of sides) {
    const played = side.members.filter((id) => tookPart.has(id));
    side.tookPart = played.length > 0;
    side.credited = [played, side.present, side.members].find((ids) => ids.length);
  }
}

// The names of some members of a side.
export const namesIn = (side, ids) => ids.map((id) => side.names[side.members.indexOf(id)]);
export const namesOf = (sides) => sides.flatMap((side) => namesIn(side, side.credited));

// What each kind of tap does to the list of sessions. Each returns the session that it changed.
const ACTIONS = {
  tap: addGame,
  count: addGame,

  undo(sessions, { fields }) {
    const undone = (game) => fields.games.split(",").includes(game.key);
    const session = sessions.find(({ games }) => games.some(undone));
    for (const game of session?.games.filter(undone) ?? []) addToTally(session, game, -1);
    if (session) session.games = session.games.filter((game) => !undone(game));
    return session;
  },

  finish(sessions, tap) {
    const session = sessionOf(sessions, tap);
    return session && Object.assign(session, { finished: true });
  },

  // The server may have begun the next session already, and its reply been lost.
  rematch(sessions, tap) {
    const ended = sessionOf(sessions, tap) ?? lastOf(sessions);
    const place = { id: Number(tap.fields.session), ahead: Number(tap.fields.ahead) + 1 };
    const next = { ...nextSession(ended), ...place, rematched: true };
    sessions.splice(sessions.indexOf(ended) + 1, Infinity, next);
    return next;
  },

  "go-back": goBack,

  "carry-on"(sessions) {
    const session = goBack(sessions);
    return session && Object.assign(session, { finished: false });
  },
};

// A player's id stands for their whole side, whether or not that player is sitting out.
function sideIds({ sides }, players) {
  const isNamed = ({ members }) => members.some((member) => players.includes(member));
  return sides.filter(isNamed).map(({ id }) => id);
}

// A session in which nothing has happened. The server leaves out whatever is empty.
const EMPTY = {
  games: [],
  playedEarlier: [],
  removed: [],
  champions: [],
  played: 0,
  draws: 0,
  day: "",
  finished: false,
  idle: false,
  future: false,
};

function fromServer(state, receivedAt) {
  const session = { ...EMPTY, target: null, hasPool: false, sides: [], ...state };
  return {
    ...session,
    ahead: 0,
    idleAt: receivedAt + session.idleIn * 1000,
    sides: session.sides.map((side) => ({ headStart: 0, stars: "", ...side })),
    games: session.games.map(([key, winners, players]) => ({
      key,
      winners: sideIds(session, winners),
      players,
    })),
    // A tap whose reply was lost is both here and waiting, and must not be added twice.
    savedKeys: [...session.games.map(([key]) => key), ...session.removed],
  };
}

// An empty session with the same sides. Only the server can give it an id, so it keeps that of the
// last session which has one, and counts in `ahead` how many sessions after that one it comes.
function nextSession(session) {
  const sides = session.sides.filter((side) => side.playing).map((side) => ({ ...side, wins: 0 }));
  return { ...session, ...EMPTY, games: [], savedKeys: [], idleAt: 0, sides, ahead: session.ahead + 1 };
}

// The session in which a tap was made: the latest, if this phone began it, or else the one it names.
// A tap `opens` a session if the server had yet to start the one that was on its screen.
function sessionOf(sessions, { opens, fields }) {
  if (opens || Number(fields.ahead) > 0) return lastOf(sessions);
  return sessions.find(({ id }) => id === Number(fields.session));
}

const lastPlayed = (sessions) => lastOf(sessions.filter(({ played }) => played > 0));

// Drops the empty sessions after the last one that has a game.
function goBack(sessions) {
  const session = lastPlayed(sessions);
  if (session) sessions.length = sessions.indexOf(session) + 1;
  return session;
}

function addGame(sessions, tap) {
  let session = sessionOf(sessions, tap);
  if (!session || session.savedKeys.includes(tap.key)) return null;
  if (tap.opens && (session.idle || tap.at > session.idleAt)) {
    sessions.push((session = nextSession(session)));
  }
  const winners = sideIds(session, tap.winners ?? [Number(tap.fields.winner)]);
  addToTally(session, { winners }, 1);
  const row = { waiting: true, at: tap.at, number: session.played, tally: tally(session.sides) };
  const players = tap.fields.players.split(",").map(Number);
  session.games.push({ key: tap.key, winners, players, ...row });
  return session;
}

// `step` is 1 for a game that is added, and -1 for one that is undone.
function addToTally(session, { winners }, step) {
  for (const side of session.sides) if (winners.includes(side.id)) side.wins += step;
  session.played += step;
  if (!winners.length) session.draws += step;
  // Whoever got there first keeps the title.
  const there = atTarget(session);
  const holders = there.filter(({ id }) => session.champions.includes(id));
  session.champions = (holders.length ? holders : there).map(({ id }) => id);
}

// Each star of a head start counts as a win towards the target, and nowhere else.
const needs = ({ target }, { wins, headStart }) => (target ?? Infinity) - wins - headStart;
const atTarget = (session) => session.sides.filter((side) => needs(session, side) <= 0);
export const isOvertaken = (session) => atTarget(session).length > session.champions.length;

export const tally = (sides) => sides.map(({ wins }) => wins).join("–");
export const playing = (session) => session.sides.filter((side) => side.playing);
export const isOver = (session) => session.finished || session.champions.length > 0;
export const isUnfinished = (session) => Boolean(session.target) && !isOver(session);
export const winners = (session) => (isUnfinished(session) ? [] : leaders(session));

function leaders({ sides, champions }) {
  const most = Math.max(1, ...sides.map(({ wins }) => wins));
  return sides.filter(({ id, wins }) => (champions.length ? champions.includes(id) : wins === most));
}

// The leaders, then the other sides by their wins.
export function ranked(session) {
  const ahead = leaders(session);
  return [...session.sides].sort((a, b) => ahead.includes(b) - ahead.includes(a) || b.wins - a.wins);
}

// As in `snap/play/board/lead.py`, each of these gives a sentence's name, and the sides that it names.

export function lead(session) {
  if (!session.played) return ["begin", []];
  const ahead = leaders(session);
  const oneShort = playing(session).filter((side) => needs(session, side) === 1 && !session.champions.length);
  const level = !ahead.length || session.sides.every((side) => side.playing === ahead.includes(side));
  const onCards = (sides) => sides.map((it) => (it.playing ? { ...it, credited: it.present } : it));
  if (oneShort.length && !(level && oneShort.length === playing(session).length)) {
    return ["one_more", onCards(oneShort)];
  }
  if (level) return ["level", []];
  return [ahead.some((side) => side.playing) ? "leads" : "leads_out", onCards(ahead)];
}

export function verdict(session) {
  if (isUnfinished(session)) return ["unfinished", []];
  return [["drawn", "wins"][winners(session).length] ?? "share", winners(session)];
}

export function praise(session) {
  const won = winners(session);
  const others = session.sides.filter((side) => side.tookPart && !won.includes(side));
  const people = namesOf(others).length;
  if (!won.length || !people || people > MOST_NAMED) return ["praise_all", []];
  const behind = (side) => (session.champions.length ? needs(session, side) : won[0].wins - side.wins);
  const close = others.every((side) => side.wins && behind(side) <= 1);
  return [close ? "so_close" : "praise", others];
}

export function lastTime(session) {
  const [ahead, sides] = [leaders(session), ranked(session)];
  if (isOvertaken(session)) return ["reached_first", ahead, { target: session.target }];
  const alone = isUnfinished(session) ? "led" : "won";
  const level = winners(session).length ? "tied" : "level";
  const outcome = ahead.length === 1 ? alone : level;
  if (sides.length === 2) return [`last_${outcome}`, ahead, { tally: tally(sides) }];
  return [ahead.length ? `crowd_${outcome}` : "nobody_won", ahead];
}

// The stars of whoever alone reached the target, which last time's result mentions.
export const winningStars = (session) => (session.champions.length === 1 ? leaders(session)[0].stars : "");
