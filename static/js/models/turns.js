// Whom a phone's keys move on to. Players are ids as text, in the order of their turns.

// The phone's own player, or else the first who has no phone. `inTurn`: whichever comes first.
export function nextPlayer(open, { me, withPhones }, inTurn) {
  if (open.includes(me) && !inTurn) return me;
  return open.find((player) => player === me || !withPhones.includes(player));
}

// The score to ask for next. `isTaken` knows of those that the board doesn't show yet.
// A phone that keeps everyone's score goes straight on to the next round, if the game allows it.
export function nextScore({ round, missing, asked, rollsOn, inTurn }, seats, isTaken) {
  const keepsAll = asked.every((player) => nextPlayer([player], seats));
  for (let number = round; ; number++) {
    const open = (number === round ? missing : asked).filter((player) => !isTaken(number, player));
    if (open.length || !(rollsOn && keepsAll && asked.length)) {
      const player = nextPlayer(open, seats, inTurn);
      return player ? { round: `${number}`, player } : null;
    }
  }
}
