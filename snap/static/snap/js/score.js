// The score on screen is the server's, plus the waiting taps that the server has not listed.
// This repeats rules of the server's, so `tests/score-cases.json` is run through both.

// A new session has no id yet, so it is known by how far ahead it is of one that has.
function startAfresh(score, { session, ahead = 0 }) {
  Object.assign(score, {
    session: Number(session),
    ahead: Number(ahead) + 1,
    seats: score.seats.filter((seat) => seat.playing).map((seat) => ({ ...seat, wins: 0 })),
    games: [],
    champions: [],
    played: 0,
    idle: false,
    altered: true,
  });
}

export function withWaitingTaps(state, taps, lapsed) {
  const score = {
    ...state,
    seats: state.seats.map(([id, name, wins, playing]) => ({ id, name, wins, playing })),
    games: state.games.map(([key, winners]) => ({ key, winners })),
    idle: state.idleIn < 0 || lapsed,
    ahead: 0,
    altered: lapsed,
  };
  const listed = new Set([...state.removed, ...score.games.map((game) => game.key)]);
  const count = (game, step) => {
    for (const seat of score.seats) if (game.winners.includes(seat.id)) seat.wins += step;
    score.played += step;
    score.altered = true;
    // Whoever got there first keeps the title.
    const there = score.seats.filter((seat) => seat.wins >= (score.target ?? Infinity));
    const holders = there.filter((seat) => score.champions.includes(seat.id));
    score.champions = (holders.length ? holders : there).map((seat) => seat.id);
  };
  for (const { action, key, fields, opens, winners } of taps) {
    if (action === "undo") {
      const undone = (game) => fields.games.split(",").includes(game.key);
      for (const game of score.games.filter(undone)) count(game, -1);
      score.games = score.games.filter((game) => !undone(game));
    } else if (action === "rematch") {
      startAfresh(score, fields);
      score.rematched = true;
      listed.clear();
    } else if (!listed.has(key) && (opens || Number(fields.session) === state.session)) {
      if (opens && score.idle) startAfresh(score, score);
      const game = { key, winners: winners ?? [Number(fields.winner)], waiting: true };
      count(game, 1);
      score.games.push({ ...game, tally: tally(score), number: score.played });
    }
  }
  return score;
}

export const tally = (score) => score.seats.map((seat) => seat.wins).join("–");

// Which sentence of `snap/words.py` says who leads, and whom it names.
export function lead({ seats, target, played, champions }) {
  const winners = seats.filter((seat) => champions.includes(seat.id));
  const most = Math.max(...seats.map((seat) => seat.wins));
  const leaders = seats.filter((seat) => seat.wins === most);
  if (winners.length) return [winners.length > 1 ? "share" : "wins", winners];
  if (!played) return ["begin", []];
  if (leaders.length === seats.length) return ["level", []];
  return [leaders.length === 1 && most + 1 === target ? "one_more" : "leads", leaders];
}
