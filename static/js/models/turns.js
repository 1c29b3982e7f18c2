// Whom a phone's keys move on to. Players are ids as text, in seating order.

// The phone's own player, or else the first who has no phone.
export function nextPlayer(open, { me, withPhones }) {
  return open.includes(me) ? me : open.find((player) => !withPhones.includes(player));
}

// The score to ask for next. `isTaken` knows of those that the board doesn't show yet.
// A phone that keeps everyone's score goes straight on to the next round, if the game allows it.
export function nextScore({ round, missing, asked, rollsOn }, seats, isTaken) {
  const keepsAll = asked.every((player) => nextPlayer([player], seats));
  for (let number = round; ; number++) {
    const open = (number === round ? missing : asked).filter((player) => !isTaken(number, player));
    if (open.length || !(rollsOn && keepsAll && asked.length)) {
      const player = nextPlayer(open, seats);
      return player ? { round: `${number}`, player } : null;
    }
  }
}
