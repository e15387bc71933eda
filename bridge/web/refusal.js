/** The server changed nothing, and says why. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {boolean} [canForce]
   */
  constructor(message, canForce = false) {
    super(message);
    this.canForce = canForce;
  }
}
