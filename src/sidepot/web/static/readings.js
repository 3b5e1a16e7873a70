// What several parts of the page read from the server's state.

/** @param {State} state */
export const mySeat = ({ table, me }) => (me.seat === null ? null : table.seats[me.seat]);

/** The viewer in the hand in play or the last one, if they were dealt in. @param {State} state */
export const myPlayer = ({ table, me }) =>
  me.cards && table.hand?.players.find((each) => each.seat === me.seat);

/** @param {State} state */
export const canStandIn = ({ table, me }) => me.may_stand_in && !table.has_host;

/** Whether it is a tournament that has begun. @param {Table} table */
export const isClosed = (table) => Boolean(table.tournament && table.hands_dealt);
