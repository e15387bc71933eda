/** Who sits where. It goes by a user's id, so that a new name neither loses a seat nor takes one. */

const seats = () => game.settings.get("critlog", "seats");

export const players = () => game.users.filter((user) => !user.isGM);

/**
 * @param {User.Stored} user
 * @returns {string | null} null for a spectator.
 */
export const seatName = (user) => seats()[user.id] || null;

/** @param {Record<string, string>} byUser An empty name makes a spectator. */
export function assignSeats(byUser) {
  return game.settings.set("critlog", "seats", { ...seats(), ...byUser });
}

/**
 * Those of these seats that no user has.
 * @param {string[]} names
 */
export function vacant(names) {
  const taken = players().map(seatName);
  return names.filter((name) => !taken.includes(name));
}

/**
 * For users without a seat, the vacant one that bears their name.
 * @param {string[]} names
 * @returns {Record<string, string>}
 */
export function namesakes(names) {
  const free = vacant(names);
  const pairs = players().map((user) => [
    user.id,
    !seatName(user) && free.find((name) => name.toLowerCase() === user.name.toLowerCase()),
  ]);
  return Object.fromEntries(pairs.filter(([, name]) => name));
}

/**
 * Seats the players whom these combatants name, before the fight asks anything of them.
 * @param {Record<string, unknown>[]} entries
 */
export async function seatOwners(entries) {
  const found = namesakes(entries.flatMap(({ player }) => (player ? String(player) : [])));
  if (Object.keys(found).length > 0) await assignSeats(found);
}
