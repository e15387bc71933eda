/** SHA-256 and HMAC (FIPS 180-4, RFC 2104). A page on a plain http:// address has no crypto.subtle. */

const BLOCK_BYTES = 64;

/** @param {number} count */
function firstPrimes(count) {
  /** @type {number[]} */
  const primes = [];
  for (let candidate = 2; primes.length < count; candidate++) {
    if (primes.every((prime) => candidate % prime)) primes.push(candidate);
  }
  return primes;
}

/**
 * The first 32 bits after the point of a root. Whole numbers keep it exact in every browser.
 * @param {number} prime
 * @param {bigint} degree
 */
function rootBits(prime, degree) {
  const scaled = BigInt(prime) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= scaled) root |= bit;
  }
  return Number(BigInt.asIntN(32, root));
}

const INITIAL = firstPrimes(8).map((prime) => rootBits(prime, 2n));
const ROUND_CONSTANTS = firstPrimes(64).map((prime) => rootBits(prime, 3n));
const schedule = new DataView(new ArrayBuffer(4 * ROUND_CONSTANTS.length));

/** @type {(word: number, by: number) => number} */
const rotate = (word, by) => (word >>> by) | (word << (32 - by));

/** @param {number} round */
function scheduleWord(round) {
  const early = schedule.getInt32(4 * (round - 15));
  const late = schedule.getInt32(4 * (round - 2));
  return (
    schedule.getInt32(4 * (round - 16)) +
    (rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3)) +
    schedule.getInt32(4 * (round - 7)) +
    (rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10))
  );
}

/**
 * @param {number[]} state
 * @param {DataView} block
 */
function compress(state, block) {
  let [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = state;
  ROUND_CONSTANTS.forEach((constant, round) => {
    const word = round < 16 ? block.getInt32(4 * round) : scheduleWord(round) | 0;
    schedule.setInt32(4 * round, word);
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + constant + word;
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  });
  return [a, b, c, d, e, f, g, h].map((word, place) => (word + (state[place] ?? 0)) | 0);
}

/**
 * The digest of the pieces, joined.
 * @param {...Uint8Array} pieces
 * @returns {Uint8Array}
 */
export function sha256(...pieces) {
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const padded = new Uint8Array(Math.ceil((length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  let filled = 0;
  for (const piece of pieces) {
    padded.set(piece, filled);
    filled += piece.length;
  }
  padded[length] = 0x80;
  new DataView(padded.buffer).setBigUint64(padded.length - 8, BigInt(length) * 8n);

  let state = INITIAL;
  for (let start = 0; start < padded.length; start += BLOCK_BYTES) {
    state = compress(state, new DataView(padded.buffer, start, BLOCK_BYTES));
  }
  const digest = new DataView(new ArrayBuffer(32));
  for (const [place, word] of state.entries()) digest.setInt32(4 * place, word);
  return new Uint8Array(digest.buffer);
}

/**
 * The HMAC-SHA256 of a message, which may be given in pieces.
 * @param {Uint8Array} key
 * @param {...Uint8Array} message
 */
export function hmacSha256(key, ...message) {
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(key.length > BLOCK_BYTES ? sha256(key) : key);
  const masked = (/** @type {number} */ mask) => block.map((byte) => byte ^ mask);
  return sha256(masked(0x5c), sha256(masked(0x36), ...message));
}
